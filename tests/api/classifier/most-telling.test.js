import { load } from 'bayeskit';
import { expect, test } from 'vitest';
import { seeded } from '../../seeded.js';

const bayes = await load();

test.each([0.01, 1, 100])('mostTelling finds the leads among 200 bells whose means spread by %d', (spread) => {
  const { normal } = seeded(3);
  const bells = Array.from({ length: 200 }, () => ({ mean: spread * normal(), deviation: Math.exp(normal()) }));
  const table = bells.flatMap(({ mean, deviation }, y) => [-1, 1].map((side) => ({ x: mean + side * deviation, y })));
  const expected = bells.map(({ mean: x }) => {
    const logs = bells.map(({ mean, deviation }) => -Math.log(deviation) - ((x - mean) / deviation) ** 2 / 2);
    const [best, rival] = logs.toSorted((a, b) => b - a);
    return best - rival;
  });
  const model = bayes.fit(table, { target: 'y', columns: { x: 'gaussian' }, variance: 'mle' });
  expect(model.mostTelling({ count: 200 }).map(({ logOdds }) => logOdds)).toEqual(
    expected.toSorted((a, b) => b - a).map((lead) => expect.closeTo(lead, 7)),
  );
});
