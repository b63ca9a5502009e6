// Who frees a model. The garbage collector cannot see WebAssembly memory, and runs no finaliser until a loop ends, so
// only the newest models stay there. An older one is parked as its saved form, where the collector can free it, and
// comes back if it is used again.
import type { Note } from '../common.js';
import type { CallOptions, Core } from '../core.js';
import { BayesError } from '../error.js';

const ROOMY_MEMORY = 512 * 2 ** 20;

export class Residence {
  private readonly handles = new Set<Handle>();
  private readonly finaliser = new FinalizationRegistry<Handle>((handle) => handle.dispose());
  // Each model that comes back shows that more are in use at once than there was room for.
  private extraRoom = 0;

  constructor(readonly core: Core) {}

  admit(handle: Handle, owner: object, isBack: boolean): void {
    if (isBack) this.extraRoom++;
    const room = (this.core.memory.refresh().bytes.length < ROOMY_MEMORY ? 256 : 8) + this.extraRoom;
    this.handles.add(handle);
    this.finaliser.register(owner, handle, handle);
    for (const oldest of this.handles) {
      if (this.handles.size <= room) break;
      oldest.park();
    }
  }

  remove(handle: Handle, address: number): void {
    this.handles.delete(handle);
    this.finaliser.unregister(handle);
    (this.core.exports.release as (address: number) => void)(address);
  }
}

export class Handle {
  private address = 0;
  private parked?: unknown;
  /** Kept while parked, since a saved model does not remember how its table was spelt. */
  notes?: Note[];

  constructor(
    private readonly residence: Residence,
    readonly chinese: boolean,
  ) {}

  get isResident(): boolean {
    return this.address !== 0;
  }

  take(address: number, owner: object): void {
    const isBack = this.parked !== undefined;
    this.address = address;
    this.parked = undefined;
    this.residence.admit(this, owner, isBack);
  }

  /** The model's address. `owner` is the object whose collection frees it. */
  resolve(owner: object): number {
    if (this.address === 0) {
      if (this.parked === undefined)
        throw new BayesError('disposed', [
          'This model has been disposed of. Fit or restore another.',
          '该模型已被释放。请重新拟合或恢复一个模型。',
        ]);
      this.take(this.residence.core.call('restore', { saved: this.parked }, { chinese: this.chinese }), owner);
    }
    return this.address;
  }

  call<Result>(address: number, operation: string, request: object = {}, options: CallOptions = {}): Result {
    return this.residence.core.call(operation, { ...request, model: address }, { chinese: this.chinese, ...options });
  }

  park(): void {
    this.notes ??= this.call(this.address, 'notes');
    const saved = this.call(this.address, 'save');
    this.dispose();
    this.parked = saved;
  }

  dispose(): void {
    this.residence.core.checkIdle();
    if (this.address !== 0) this.residence.remove(this, this.address);
    this.address = 0;
    this.parked = undefined;
  }
}
