// Exported LaTeX, compiled by a real TeX with nothing but the package that the manual names.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { pdflatex } from '../../tools/setup.mjs';
import { bayes, textbook } from './homework-cases.js';

let program;
beforeAll(async () => void (program = await pdflatex()));

/** TeX's errors, and the characters that it had no glyph for. */
function complaints(problems) {
  const folder = mkdtempSync(join(tmpdir(), 'bayeskit-tex-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const solutions = problems.map((problem) => bayes.solve(problem));
  const body = solutions.flatMap(({ latex, question }) => [question.latex, latex]).join('\n');
  const preamble = String.raw`\documentclass{article}\usepackage{amsmath}\tracinglostchars=2\begin{document}`;
  writeFileSync(join(folder, 'sheet.tex'), `${preamble}\n${body}\n\\end{document}\n`);
  const options = { cwd: folder, encoding: 'utf8' };
  const { stdout, status } = spawnSync(program, ['-interaction=nonstopmode', '-draftmode', 'sheet.tex'], options);
  return stdout.match(/^(!|Missing character).*\n.*/gm) ?? (status === 0 ? [] : [stdout]);
}

const named = (name) => ({
  kind: 'classify',
  table: { [name]: [name, 'b', name], y: [name, name, 'c'] },
  options: { target: 'y' },
  query: { [name]: name },
});

test('names with any characters compile', () => {
  const names = ['ω1', '≤30', 'x₁', 'x̄²', '31…40', '20 °C', 'Größe', 'Łódź ą', 'Жук', '😀', '€5 – “a”', '[a]', '*'];
  expect(complaints([...names, '$a_1 & #% {\\x} ~^ <|>', 'a\u0007b'].map(named))).toEqual([]);
  expect(bayes.solve(named('ω₁≤30')).latex).toContain(
    String.raw`\ensuremath{\omega}\ensuremath{{}_1}\ensuremath{\le}30`,
  );
});

test('every character of the Latin, Greek and symbol blocks compiles', () => {
  const block = (from, to) => String.fromCodePoint(...Array.from({ length: to - from + 1 }, (_, at) => from + at));
  const blocks = [block(0xa1, 0x17f), block(0x391, 0x3c9), block(0x2010, 0x209c), block(0x2200, 0x2270)];
  expect(complaints(blocks.map(named))).toEqual([]);
});

test('every kind of problem compiles', () => {
  const themes = ['categorical', 'smoothing', 'mixed', 'tables', 'text', 'bernoulli-text', 'mle', 'map', 'derivation'];
  const generated = themes.flatMap((theme) => [1, 2, 3, 4].map((seed) => bayes.generate({ theme, seed })));
  const books = textbook
    .map(({ problem }) => problem)
    .filter((problem) => !/\p{Script=Han}/u.test(JSON.stringify(problem)));
  expect(complaints([...generated, ...books])).toEqual([]);
});
