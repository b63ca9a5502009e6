import type { Label } from '../common.js';
import type { CallOptions, Core, CoreModel } from '../core.js';
import { Handle, type Residence } from './handle.js';
import type { InputLayout } from './query.js';

/** The way from a model's wrapper to the model in the core, and what is worth not asking it twice. */
export class Link {
  readonly core: Core;
  readonly handle: Handle;
  private knownLayout?: InputLayout;
  private knownLabels?: { classes: Label[]; answers: Label[] };

  /** Takes the model that the core has just made. It is freed when this is collected. */
  constructor(residence: Residence, chinese: boolean, saved?: unknown) {
    this.core = residence.core;
    this.handle = new Handle(residence, chinese, saved);
    this.handle.take(this);
  }

  get model(): CoreModel {
    return this.handle.resolve(this);
  }

  get layout(): InputLayout {
    if (this.knownLayout) return this.knownLayout;
    const { names, ...layout } = this.call<Partial<Omit<InputLayout, 'names'>> & { names?: string[] }>('layout');
    return (this.knownLayout = {
      inputs: [],
      matrixWidth: 0,
      text: null,
      follows: false,
      ...layout,
      names: new Set(names),
    });
  }

  get labels(): { classes: Label[]; answers: Label[] } {
    return (this.knownLabels ??= this.call('labels'));
  }

  readonly call = <Result>(operation: string, request?: object, options?: CallOptions): Result =>
    this.handle.call(this.model, operation, request, options);

  readonly change = <Result>(operation: string, request: object, options?: CallOptions): Result => {
    const result = this.call<Result>(operation, request, options);
    // A column that changes its family changes its place among the inputs.
    if (this.knownLayout?.follows) this.knownLayout = undefined;
    this.knownLabels = this.handle.notes = undefined;
    return result;
  };

  dispose(): void {
    this.handle.dispose();
    this.knownLabels = undefined;
  }
}
