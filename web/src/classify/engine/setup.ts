// The page's state, put into the terms of bayeskit's options.
import type { ColumnFamily, ColumnOptions, FitOptions, Settings } from 'bayeskit';
import { type Sheet, targetOf } from '../../grid/sheet';
import { needsTrials } from '../../shared/families';
import type { Language } from '../../shared/language';
import type { ClassifyState, Conventions } from '../state';

/** Everything that makes a model. */
export interface Setup {
  sheet: Sheet;
  /** What decides the statistics. A change here needs a new fit. */
  options: FitOptions & { target: string };
  /** What turns statistics into probabilities. */
  settings: Settings;
  /** A saved model, which is used as it is. */
  saved: string | null;
  /** The saved form of a model that `tune` made from this table, which then takes the plain one's place. */
  tuned?: string;
  language: Language;
}

/** Cells by column name. An empty one is missing. */
export type Query = Record<string, string>;

function settingsOf({ smoothing, strength, prior, variance, unseen }: Conventions): Settings {
  return {
    [smoothing]: strength,
    ...(prior === 'smoothed' && { classAlpha: smoothing === 'alpha' ? strength : 1 }),
    ...(prior === 'uniform' && { classPrior: 'uniform' }),
    variance,
    unseen,
  };
}

/** `tune` keeps an α that is stated, so the page's starting one, 1, is left for it to choose. */
export const forTuning = (settings: Settings): Settings => {
  const { alpha, ...rest } = settings;
  return alpha === '1' ? rest : settings;
};

export function featuresOf(state: ClassifyState): Sheet {
  return state.model === null ? state.sheet.filter((column) => column !== targetOf(state)) : state.sheet;
}

export function setupOf(state: ClassifyState, language: Language): Setup {
  const { sheet, families, textModels, trials, conventions, decimal, missing, ignoresCase, model } = state;
  const describe = (id: number): ColumnFamily | ColumnOptions => {
    const family = families[id];
    if (family === 'text' && id in textModels) return { family, model: textModels[id] };
    return needsTrials(family) && trials[id] ? { family, trials: Number(trials[id]) } : family;
  };
  const chosen = featuresOf(state).filter(({ id }) => id in families);
  return {
    sheet,
    options: {
      target: targetOf(state).name,
      columns: Object.fromEntries(chosen.map(({ id, name }) => [name, describe(id)])),
      ignoreCase: ignoresCase,
      ...(missing !== null && { missing: missing.match(/[^\s,，、][^,，、]*/g)?.map((mark) => mark.trim()) ?? [] }),
      ...(decimal && { decimal }),
    },
    settings: settingsOf(conventions),
    saved: model,
    language,
  };
}

export function queryOf(state: ClassifyState): Query {
  return Object.fromEntries(featuresOf(state).map(({ id, name }) => [name, state.query[id] ?? '']));
}
