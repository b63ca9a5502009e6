// Each workload beside its peers: scikit-learn's first, since its result is the reference for ours.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import playwright from 'playwright-core';
import { chromium, python } from '../../tools/setup.mjs';
import { duration, printTable } from './measure.mjs';
import { PEERS } from './peers/javascript.mjs';
import { WORKLOADS } from './workloads.mjs';

const VALIDATION_COST = 7;

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const runForJson = (program, ...args) =>
  JSON.parse(execFileSync(program, args, { stdio: ['ignore', 'pipe', 'inherit'] }));

function writeData(folder, data) {
  const { X, y, text, label } = data;
  const files = X ? { ...X, cols: String(X.cols), y } : text ? { data: text.join('\n'), y: label } : { data };
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}

async function inChromium(browser, script, name, referenceFile) {
  const page = await browser.newPage();
  await page.addScriptTag({ content: script });
  const reference = readFileSync(referenceFile).toString('base64');
  const outcome = await page.evaluate(
    ([name, reference]) =>
      globalThis.bench.runOurs(
        name,
        new Float64Array(Uint8Array.from(atob(reference), (byte) => byte.charCodeAt(0)).buffer),
      ),
    [name, reference],
  );
  await page.close();
  return outcome;
}

function report(results) {
  const verdict = (ratio, isMet) => `${ratio.toFixed(1)}×${isMet ? '' : ' **short**'}`;
  const [speed, validation, memory] = [[], [], []];
  for (const { workload, node, browser, peers } of results) {
    const { fit, predict, copy } = node.times;
    Object.entries(workload.targets).forEach(([task, [target, ...rivals]], i) => {
      const [ours, rival] = [node.times[task], Math.min(...rivals.map((name) => peers[name].times[task]))];
      const others = Object.entries(peers).map(([name, { times }]) => `${name} ${duration(times[task])}`);
      const fromCopy = task === 'one row' ? '' : `${(ours / copy).toFixed(1)}×`;
      speed.push([
        i === 0 ? workload.title : '',
        task,
        duration(ours),
        duration(browser.times[task]),
        others.join(', '),
        verdict(rival / ours, rival / ours >= target),
        `${target}×`,
        fromCopy,
      ]);
    });
    if (node.times['10-fold']) {
      const cost = (time) =>
        `${duration(time)}, ${verdict(time / (fit + predict), time <= VALIDATION_COST * (fit + predict))}`;
      validation.push([workload.title, cost(node.times['10-fold']), cost(node.times['leave-one-out'])]);
    }
    const peak = ({ peakKilobytes }) => `${Math.round(peakKilobytes / 1024)} MB`;
    memory.push([
      workload.title,
      Math.max(node.error, browser.error).toExponential(0),
      peak(node),
      Object.entries(peers)
        .map(([name, peer]) => `${name} ${peak(peer)}`)
        .join(', '),
    ]);
  }
  printTable('speed', ['Workload', 'Task', 'Node', 'Chromium', 'Peers', 'Faster by', 'Target', 'Over a copy'], speed);
  printTable(
    'validation',
    [`Validation, against one fit and predict (at most ${VALIDATION_COST}×)`, '10-fold', 'Leave-one-out'],
    validation,
  );
  printTable('memory', ['Workload', 'Largest difference from the reference', 'Peak memory', 'Peers'], memory);
}

export async function headline(names) {
  const folder = mkdtempSync(join(tmpdir(), 'bayeskit-bench-'));
  const interpreter = await python();
  const bundle = await build({
    entryPoints: [here('ours.mjs')],
    bundle: true,
    write: false,
    globalName: 'bench',
    footer: { js: 'globalThis.bench = bench;' },
  });
  const browser = await playwright.chromium.launch({
    executablePath: await chromium(),
    args: ['--disable-background-networking'],
  });
  try {
    const references = {};
    const results = [];
    for (const name of names) {
      console.error(`Timing ${name}`);
      const workload = WORKLOADS[name];
      const { checkedBy } = workload;
      if (!references[checkedBy]) writeData(join(folder, checkedBy), WORKLOADS[checkedBy].data());
      references[checkedBy] ??= runForJson(interpreter, here('peers/python.py'), checkedBy, join(folder, checkedBy));
      const referenceFile = join(folder, checkedBy, 'result');
      const node = runForJson(process.execPath, here('contender.mjs'), name, 'bayeskit', referenceFile);
      const peers = checkedBy === name ? { [name === 'estimate' ? 'SciPy' : 'scikit-learn']: references[name] } : {};
      for (const peer of Object.keys(PEERS[name] ?? {}))
        peers[peer] = runForJson(process.execPath, here('contender.mjs'), name, peer);
      results.push({
        workload,
        node,
        peers,
        browser: await inChromium(browser, bundle.outputFiles[0].text, name, referenceFile),
      });
    }
    report(results);
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}
