// Models as a release saved them, with what they then predicted. The samples must never be made again.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bayes, expectClose } from './helpers.js';

const samples = JSON.parse(readFileSync(new URL('../../fixtures/models-v1.json', import.meta.url)));

test.each(samples)('a version 1 $name model opens whole', ({ saved, queries, labels, probabilities }) => {
  const model = bayes.restore(saved);
  expect(model.toJSON()).toEqual({ ...saved, version: 2 });
  expect(model.predictAll(queries).labels).toEqual(labels);
  expectClose(model.predictAll(queries).probabilities, probabilities, 1e-12);
});
