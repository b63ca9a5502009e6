// Who frees a model. The garbage collector cannot see WebAssembly memory, and runs no finaliser until a loop ends, so
// only the newest models stay there. An older one is parked as its saved form, where the collector can free it, and
// comes back if it is used again.
import type { Note } from '../common.js';
import type { CallOptions, Core, CoreModel } from '../core.js';
import { BayesError } from '../error.js';

const ROOMY_MEMORY = 512 * 2 ** 20;

export class Residence {
  private readonly handles = new Set<Handle>();
  // Some edge runtimes have no finalisers. Parking bounds the memory there too.
  private readonly finaliser =
    typeof FinalizationRegistry === 'function'
      ? new FinalizationRegistry<Handle>((handle) => handle.dispose())
      : undefined;
  // Each model that comes back shows that more are in use at once than there was room for.
  private extraRoom = 0;

  constructor(readonly core: Core) {}

  admit(handle: Handle, owner: object, isBack: boolean): void {
    if (isBack) this.extraRoom++;
    const room = (this.core.memory.refresh().bytes.length < ROOMY_MEMORY ? 256 : 8) + this.extraRoom;
    this.handles.add(handle);
    this.finaliser?.register(owner, handle, handle);
    for (const oldest of this.handles) {
      if (this.handles.size <= room) break;
      oldest.park();
    }
  }

  remove(handle: Handle): void {
    this.handles.delete(handle);
    this.finaliser?.unregister(handle);
  }
}

export class Handle {
  resident?: CoreModel;
  private parked?: unknown;
  /** Kept while parked, since a saved model does not remember how its table was spelt. */
  notes?: Note[];

  /** `saved` is for a model that never changes, and that its module cannot save. */
  constructor(
    private readonly residence: Residence,
    readonly chinese: boolean,
    private saved?: unknown,
  ) {}

  /** Takes the model that the core has just made. `owner` is the object whose collection frees it. */
  take(owner: object): CoreModel {
    const isBack = this.parked !== undefined;
    const model = (this.resident = this.residence.core.exports.takeModel());
    this.parked = undefined;
    this.residence.admit(this, owner, isBack);
    return model;
  }

  resolve(owner: object): CoreModel {
    if (this.resident) return this.resident;
    if (this.parked === undefined)
      throw new BayesError('disposed', [
        'This model has been disposed of. Fit or restore another.',
        '该模型已被释放。请重新拟合或恢复一个模型。',
      ]);
    this.residence.core.call('restore', { saved: this.parked }, { chinese: this.chinese });
    return this.take(owner);
  }

  call<Result>(model: CoreModel, operation: string, request: object = {}, options: CallOptions = {}): Result {
    const models = [model, ...(options.models ?? [])];
    return this.residence.core.call(operation, request, { chinese: this.chinese, ...options, models });
  }

  park(): void {
    const model = this.resolve(this);
    if (this.saved === undefined) this.notes ??= this.call(model, 'notes');
    this.parked = this.saved ?? this.call(model, 'save');
    this.leave();
  }

  dispose(): void {
    this.residence.core.checkIdle();
    this.leave();
    this.parked = this.saved = this.notes = undefined;
  }

  private leave(): void {
    this.residence.remove(this);
    this.resident?.delete();
    this.resident = undefined;
  }
}
