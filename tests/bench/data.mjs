// Seeded data, the same for every contender, in Node and in the browser.
import { seeded } from '../seeded.js';

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function matrix(Type, rows, cols, classes, cell) {
  const random = seeded(1);
  const effects = times(classes, () => times(cols, random.uniform));
  const y = Int32Array.from({ length: rows }, () => random.below(classes));
  const data = new Type(rows * cols);
  for (let i = 0; i < data.length; i++) data[i] = cell(random, effects[y[Math.floor(i / cols)]][i % cols], i % cols);
  return { X: { data, cols }, y };
}

export const gaussian = (rows = 200_000, cols = 32, classes = 8) =>
  matrix(Float64Array, rows, cols, classes, ({ normal }, effect) => effect + (0.5 + effect) * normal());

/** Shaped like the UCI mushrooms: 2 to 12 values a column. */
export const categorical = (rows = 200_000, cols = 22, classes = 2) =>
  matrix(Int32Array, rows, cols, classes, ({ uniform }, effect, j) =>
    Math.floor(uniform() ** (0.6 + effect) * (2 + (j % 11))),
  );

/** Through JSON, as rows usually arrive. */
export const nested = ({ data, cols }) =>
  times(data.length / cols, (i) => JSON.parse(`[${data.subarray(i * cols, (i + 1) * cols).join()}]`));

const VALUES = 'brown buff cinnamon gray green pink purple red white yellow black orange'.split(' ');

export function rowObjects({ X, y }) {
  const rows = nested(X).map((codes, i) => ({
    ...Object.fromEntries(codes.map((code, j) => [`column${j}`, VALUES[code]])),
    label: `class${y[i]}`,
  }));
  return JSON.parse(JSON.stringify(rows));
}

/** Words follow Zipf's law, and a fifth of each document is from its class's own ranking. */
export function documents(count = 20_000, length = 100, vocabulary = 50_000, classes = 20) {
  const { uniform, below } = seeded(2);
  const spellings = new Set();
  while (spellings.size < vocabulary) spellings.add(String.fromCharCode(...times(3 + below(8), () => 97 + below(26))));
  const words = [...spellings];
  const y = Int32Array.from({ length: count }, () => below(classes));
  const rank = () => Math.floor((vocabulary + 1) ** uniform()) - 1;
  const ids = times(count, (i) =>
    times(length, () => (rank() + (uniform() < 0.2 ? 997 * (1 + y[i]) : 0)) % vocabulary),
  );
  return {
    ids,
    y,
    vocabulary,
    texts: JSON.parse(JSON.stringify(ids.map((document) => document.map((id) => words[id]).join(' ')))),
  };
}

export function counts({ ids, y, vocabulary }) {
  const [data, indices, indptr] = [[], [], [0]];
  for (const document of ids) {
    document
      .toSorted((a, b) => a - b)
      .forEach((id, i, sorted) => (id === sorted[i - 1] ? data[data.length - 1]++ : (indices.push(id), data.push(1))));
    indptr.push(data.length);
  }
  return {
    X: {
      data: Float64Array.from(data),
      indices: Int32Array.from(indices),
      indptr: Int32Array.from(indptr),
      cols: vocabulary,
    },
    y,
  };
}

/** About 24 MB. */
export function csv(rows = 100_000, quote = '') {
  const { X, y } = gaussian(rows);
  const lines = nested(X).map((row, i) => `${row.map((x) => x.toFixed(4)).join()},${quote}${y[i]}${quote}\n`);
  return new TextEncoder().encode(`${times(X.cols, (j) => `x${j}`).join()},label\n${lines.join('')}`);
}

export function measurements(count = 10_000_000) {
  const { uniform } = seeded(3);
  return Float64Array.from({ length: count }, () => -Math.log(uniform()));
}
