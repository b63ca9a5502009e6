import embedded from '#core/score';
import { Residence } from './classifier/handle.js';
import { Link } from './classifier/link.js';
import type { MatrixScorer, Scorer } from './classifier/model.js';
import type { SavedModel } from './classifier/results.js';
import { WrappedScorer, savedForm } from './classifier/wrapped-scorer.js';
import type { LanguageOption } from './common.js';
import { splitLanguage } from './language.js';
import { type LoadOptions, loader } from './loader.js';

export type { MatrixScorer, Scorer } from './classifier/model.js';
export type { Matrix, PredictOptions, Vector } from './classifier/options.js';
export type { Predictions, SavedModel } from './classifier/results.js';
export type * from './common.js';
export { BayesError } from './error.js';
export type { LoadOptions } from './loader.js';

export interface ScoreApi {
  /** What predicts as the saved model did. Write `restore<MatrixScorer>` for one of a matrix. */
  restore<Restored extends Scorer | MatrixScorer = Scorer>(saved: SavedModel, options?: LanguageOption): Restored;
}

/** Starts the smallest module, which only predicts with saved models. Everything after it is synchronous. */
export const load: (options?: LoadOptions) => Promise<ScoreApi> = loader(embedded, (core) => {
  const residence = new Residence(core);
  return {
    restore<Restored>(model: SavedModel, given?: LanguageOption) {
      const [options, chinese] = splitLanguage(given);
      const saved = savedForm(model);
      core.call('restore', { saved, options }, { chinese });
      return new WrappedScorer(new Link(residence, chinese, saved)) as Restored;
    },
  };
});
