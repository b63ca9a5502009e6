// The main job, which every host runs: read a table, fit a model, and classify a row. It sets a global, so that one
// file serves `require`, `import` and a page without a bundler.
globalThis.job = async ({ load }, { readTable }, workbook) => {
  const bayes = await load();
  // GBK for 色泽,好瓜 / 青绿,是 / 青绿,是 / 乌黑,否
  const hex = 'c9abd4f32cbac3b9cf0ac7e0c2cc2ccac70ac7e0c2cc2ccac70acedabada2cb7f10a';
  const csv = Uint8Array.from(hex.match(/../g), (byte) => parseInt(byte, 16));
  const model = bayes.fit(await readTable(csv), { target: '好瓜' });
  const { posterior } = model.explain({ 色泽: '青绿' }).classes.find(({ label }) => label === '是');
  const { labels } = model.predictAll(await readTable(Uint8Array.from(workbook)));
  // Long enough to reach the splitter.
  const { rowCount } = await readTable(new TextEncoder().encode(`x,y\n${'1.5,a\n'.repeat(20_000)}`));
  return `${posterior.exact} ${labels.join('')} ${rowCount}`;
};
