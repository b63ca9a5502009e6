// Naive Bayes' own log-likelihood and estimates, as the question is typed.
import type { Problem } from 'bayeskit';
import { MODELS, PRIORS } from '../../estimate/form/catalogue';
import { numberOrText } from '../../estimate/form/lists';
import * as shape from '../../shared/shape';

/** A prior's parameters are numbers or letters, and are empty where there is no prior. */
export interface CountsSource {
  kind: 'counts';
  features: 'bernoulli' | 'categorical';
  alpha: string;
  beta: string;
  classAlpha: string;
}

export const COUNTS: CountsSource = { kind: 'counts', features: 'bernoulli', alpha: '', beta: '', classAlpha: '' };

export const countsShape = shape.object<CountsSource>({
  kind: shape.oneOf('counts'),
  features: shape.oneOf('bernoulli', 'categorical'),
  alpha: shape.text,
  beta: shape.text,
  classAlpha: shape.text,
});

const conjugateOf = (features: CountsSource['features']) => PRIORS[MODELS[features].priors[0]];

/** Whether the features' conjugate prior has a β beside its α. */
export const takesBeta = (features: CountsSource['features']): boolean =>
  conjugateOf(features).fields.some(({ name }) => name === 'beta');

export function countsProblem({ features, ...typed }: CountsSource): Problem {
  const [alpha, beta, classAlpha] = [typed.alpha, typed.beta, typed.classAlpha].map((text) =>
    text.trim() ? numberOrText(text.trim()) : undefined,
  );
  const prior = { family: conjugateOf(features).family, alpha, ...(takesBeta(features) && { beta: beta ?? alpha }) };
  return {
    kind: 'counts',
    features,
    ...(alpha !== undefined && { prior }),
    ...(classAlpha !== undefined && { classPrior: { family: 'dirichlet', alpha: classAlpha } }),
  } as Problem;
}
