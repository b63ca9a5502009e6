import type { MatrixModel, Model } from '../classifier/model.js';
import { WrappedModel } from '../classifier/wrapped-model.js';
import type { Label, LanguageOption, Quantity, Row } from '../common.js';
import type { Core } from '../core.js';
import { splitLanguage } from '../language.js';

export interface DecisionOptions extends LanguageOption {
  /** Decide by this column alone. A matrix's columns go by number. */
  column?: string | number;
  /** Values of other columns, which are then taken as known. */
  given?: Row;
}

export interface Boundary {
  column: string;
  /** Where the decision changes, rising. In a column of whole numbers, `at` is the first of those above. */
  points: { at: Quantity; below: Label; above: Label }[];
  /** The stretches between them, which may be infinite. Where no class is possible there is none. */
  regions: { from: number; to: number; decision: Label }[];
}

export interface ErrorRate {
  /** The probability of deciding on a wrong class. */
  errorRate: Quantity;
  /** The same, given each class. */
  classes: { label: Label; errorRate: Quantity }[];
  /** The probability of a decision that is no class, such as a loss's `reject`. */
  undecidedRate: Quantity;
  /** Under a loss: its mean. */
  expectedLoss: Quantity | null;
}

export interface DecisionsApi {
  /** Where a model's decision changes along one numeric column. It follows the model's `loss`. */
  boundary(model: Model | MatrixModel, options?: DecisionOptions): Boundary;
  /** How often a model is wrong if its own probabilities are true, over one numeric column or a few discrete ones. */
  errorRate(model: Model | MatrixModel, options?: DecisionOptions): ErrorRate;
}

/** @internal */
export function decisionsApi(core: Core): DecisionsApi {
  function call<Result>(operation: string, model: unknown, given: DecisionOptions | undefined): Result {
    const [options, chinese] = splitLanguage(given);
    // Without a language of its own, the call speaks the model's.
    return WrappedModel.unwrap(model, core).call(operation, { options }, given?.language == null ? {} : { chinese });
  }

  return {
    boundary: (model, options) => call('boundary', model, options),
    errorRate: (model, options) => call('errorRate', model, options),
  };
}
