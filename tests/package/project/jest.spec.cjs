/* global test, expect */
require('./job.cjs');

test('the main job', async () => {
  const outcome = await globalThis.job(require('bayeskit'), require('bayeskit/table'), require('./workbook.json'));
  expect(outcome).toBe(process.env.EXPECTED);
});
