import { outOfMemory } from './error.js';

/** The reused memory through which everything crosses, as in bindings/buffers.hpp. */
export const enum Buffer {
  Message,
  Slots,
  Kinds,
  Text,
  RowStarts,
  Indices,
}

/** Views of the module's memory. They detach when it grows, so read them afresh after `reserve` or any call. */
export class Memory {
  bytes = new Uint8Array(0);
  words = new Uint32Array(0);
  integers = new Int32Array(0);
  doubles = new Float64Array(0);
  readonly addresses = [0, 0, 0, 0, 0, 0];
  readonly sizes = [0, 0, 0, 0, 0, 0];

  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly grow: (buffer: Buffer, size: number) => number,
  ) {}

  refresh(): this {
    if (this.bytes.length === 0) {
      const { buffer } = this.memory;
      this.bytes = new Uint8Array(buffer);
      this.words = new Uint32Array(buffer);
      this.integers = new Int32Array(buffer);
      this.doubles = new Float64Array(buffer);
    }
    return this;
  }

  /** The address of a buffer of at least `size` bytes, which keeps its contents. */
  reserve(buffer: Buffer, size: number): number {
    if (size > this.sizes[buffer]) {
      const roomy = Math.ceil(1.25 * size) + 1024;
      const address = roomy < 2 ** 31 ? this.grow(buffer, roomy) : 0;
      if (address === 0) throw outOfMemory();
      this.addresses[buffer] = address;
      this.sizes[buffer] = roomy;
    }
    this.refresh();
    return this.addresses[buffer];
  }
}
