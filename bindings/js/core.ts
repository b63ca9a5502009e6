// The one place that calls into WebAssembly.
import { BlockWriter } from './block.js';
import { BayesError } from './error.js';
import { Buffer, Memory } from './memory.js';
import type { Source } from './source.js';
import { decode, encode } from './tape.js';

/** An object of the Embind class `Model`. It has a method more for each `expose` of an operation on a model. */
export interface CoreModel {
  predictRow(layout: number, width: number, wantsProbabilities: boolean, chinese: boolean): number;
  delete(): void;
  [operation: string]: unknown;
}

/** What Embind exposes: the functions below, and one more for each `expose` in bindings/exports. */
export interface Exports {
  wasmMemory: WebAssembly.Memory;
  reserve: (buffer: number, size: number) => number;
  connect: (host: Host) => void;
  /** The model that the last call made. */
  takeModel: () => CoreModel;
  [operation: string]: unknown;
}

/** Takes one block's predictions from the addresses of its class indices, probabilities and any log scores. */
export type Receiver = (
  first: number,
  rows: number,
  best: number,
  probabilities: number,
  classes: number,
  logScores: number,
) => void;

export interface CallOptions {
  chinese?: boolean;
  /** Each is added to the request under its name, for a HostTable to read. */
  tables?: Record<string, Source>;
  receive?: Receiver;
  onProgress?: (share: number) => void;
  /** The model whose method the operation is, then any that it takes. */
  models?: CoreModel[];
}

/** What the core calls back during an operation. Nothing may throw through its frames, so errors wait in `failure`. */
class Host {
  sources: Source[] = [];
  receive?: Receiver;
  onProgress?: (share: number) => void;
  failure?: { error: unknown };

  constructor(private readonly block: BlockWriter) {}

  get layout(): number {
    return this.block.layout;
  }

  read(id: number, first: number, count: number, selection: number, width: number): number {
    try {
      const columns = this.block.memory.refresh().integers.slice(selection >>> 2, (selection >>> 2) + width);
      return this.sources[id].write(this.block, first, count, columns);
    } catch (error) {
      this.failure = { error };
      return 0;
    }
  }

  line(id: number, row: number): number {
    return this.sources[id].line?.(row) ?? row + 1;
  }

  report(share: number): boolean {
    const { onProgress } = this;
    try {
      onProgress?.(share);
      return true;
    } catch (error) {
      this.failure = { error };
      return false;
    }
  }

  deliver(...block: Parameters<Receiver>): boolean {
    try {
      this.block.memory.refresh();
      this.receive?.(...block);
      return true;
    } catch {
      return false;
    }
  }
}

type Reply = [result: unknown, error?: [code: string, message: string, details: Record<string, unknown>]];

export class Core {
  readonly memory: Memory;
  readonly block: BlockWriter;
  private readonly host: Host;
  /** Whether the buffers are in use. */
  busy = false;

  constructor(readonly exports: Exports) {
    this.memory = new Memory(exports.wasmMemory, exports.reserve);
    this.block = new BlockWriter(this.memory);
    this.host = new Host(this.block);
    exports.connect(this.host);
  }

  /** Runs an operation of bindings/exports. */
  call<Result>(
    operation: string,
    request: object,
    { chinese = false, tables = {}, receive, onProgress, models: [model, ...others] = [] }: CallOptions = {},
  ): Result {
    this.checkIdle();
    const { host, memory } = this;
    const described = Object.entries(tables).map(
      ([name, { description }], id) => [name, { id, ...description }] as const,
    );
    const tape = encode({ ...request, ...Object.fromEntries(described) });
    const address = memory.reserve(Buffer.Message, tape.length);
    memory.bytes.set(tape, address);
    host.sources = Object.values(tables);
    host.receive = receive;
    host.onProgress = onProgress;
    this.busy = true;
    try {
      const owner = (model ?? this.exports) as Record<string, (chinese: boolean, ...others: CoreModel[]) => number>;
      const reply = owner[operation](chinese, ...others);
      if (host.failure) throw host.failure.error;
      return this.unpack(reply) as Result;
    } finally {
      this.busy = false;
      host.sources = [];
      host.receive = host.onProgress = host.failure = undefined;
    }
  }

  /** The result in the reply at this address, or its error thrown. */
  unpack(reply: number): unknown {
    const [result, error] = decode(this.memory.refresh().bytes, reply) as Reply;
    if (error) throw new BayesError(...error);
    return result;
  }

  /** The buffers are shared, so a call from inside another would corrupt it. */
  checkIdle(): void {
    if (this.busy)
      throw new BayesError('busy', [
        'bayeskit cannot be called from a getter of a table that it is reading, or from onProgress.',
        'bayeskit 正在读取表格，不能在该表格的 getter 或 onProgress 中调用它。',
      ]);
  }
}
