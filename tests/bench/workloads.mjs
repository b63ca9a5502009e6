// The headline workloads: their data, bayeskit's tasks, and the ratios to reach.
import * as data from './data.mjs';

/**
 * A fit is timed up to its first prediction, and predictions start from a fresh model, so that no work hides between
 * the two.
 */
function classifierTasks(bayes, fit, all, one, labelled) {
  const model = fit();
  const validate = (folds) => () => bayes.crossValidate(model, labelled, { folds }).accuracy;
  const fitAndAsk = () => {
    const fitted = fit();
    fitted.predict(one);
    return fitted;
  };
  return {
    tasks: {
      fit: fitAndAsk,
      predict: { before: fit, run: (fitted) => fitted.predictAll(all) },
      ...(labelled && { '10-fold': validate(10), 'leave-one-out': validate('loo') }),
    },
    result: () => model.predictAll(all).probabilities,
  };
}

function matrixTasks(bayes, { X, y }, family) {
  const first = X.indptr
    ? {
        data: X.data.subarray(0, X.indptr[1]),
        indices: X.indices.subarray(0, X.indptr[1]),
        indptr: X.indptr.subarray(0, 2),
        cols: X.cols,
      }
    : X.data.subarray(0, X.cols);
  return classifierTasks(bayes, () => bayes.fitMatrix(X, y, { family }), X, first, { X, y });
}

// The floor under any WebAssembly library: getting its input into one reused block.
function copyArrays(...arrays) {
  const blocks = arrays.map((array) => new array.constructor(32_768));
  return () =>
    arrays.forEach((array, k) => {
      for (let at = 0; at < array.length; at += 32_768) blocks[k].set(array.subarray(at, at + 32_768));
    });
}

function copyRows(rows) {
  const block = new Float64Array(32_768);
  return () => {
    let at = 0;
    for (const row of rows) for (let j = 0; j < row.length; j++) block[at++ & 32_767] = row[j];
  };
}

function copyCells(rows) {
  const block = new Uint8Array(65_536);
  return () => {
    let at = 0;
    for (const row of rows)
      for (const name in row)
        for (let i = 0, cell = row[name]; i < cell.length; i++) block[at++ & 65_535] = cell.charCodeAt(i);
  };
}

function copyTexts(texts) {
  const [encoder, block] = [new TextEncoder(), new Uint8Array(65_536)];
  return () => texts.forEach((text) => encoder.encodeInto(text, block));
}

const SKLEARN = 'scikit-learn';
const ML = 'ml-naivebayes';

const fromCsv = {
  ours({ bayes, readTable }, bytes) {
    const fit = async () => {
      const model = bayes.fit(await readTable(bytes), { target: 'label' });
      model.predict({ x0: 0 });
      return model;
    };
    return { tasks: { fit }, result: async () => (await fit()).predictAll(await readTable(bytes)).probabilities };
  },
  copy: (bytes) => copyArrays(bytes),
  targets: { fit: [2, SKLEARN] },
};

/** `targets` gives, for each task, the peers and how many times faster than the fastest of them we must be. */
export const WORKLOADS = {
  gaussian: {
    title: 'Gaussian, 200,000 × 32, 8 classes, typed array',
    data: data.gaussian,
    ours: ({ bayes }, given) => matrixTasks(bayes, given, 'gaussian'),
    copy: ({ X }) => copyArrays(X.data),
    targets: { fit: [10, SKLEARN], predict: [10, SKLEARN] },
    checkedBy: 'gaussian',
  },
  nested: {
    title: 'The same from `number[][]`',
    data() {
      const { X, y } = data.gaussian();
      return { X: data.nested(X), y: Array.from(y) };
    },
    ours({ bayes }, { X, y }) {
      const fit = () => bayes.fitMatrix(X, y, { family: 'gaussian' });
      const { tasks, result } = classifierTasks(bayes, fit, X, X[0]);
      const [model, some] = [fit(), X.slice(0, 20_000)];
      return {
        tasks: { ...tasks, 'one row': { run: () => some.forEach((row) => model.predict(row)), calls: some.length } },
        result,
      };
    },
    copy: ({ X }) => copyRows(X),
    targets: { fit: [23, ML], predict: [12, ML], 'one row': [3, ML] },
    checkedBy: 'gaussian',
  },
  categorical: {
    title: 'Categorical, 200,000 × 22, integer codes',
    data: data.categorical,
    ours: ({ bayes }, given) => matrixTasks(bayes, given, 'categorical'),
    copy: ({ X }) => copyArrays(X.data),
    targets: { fit: [25, SKLEARN], predict: [10, SKLEARN] },
    checkedBy: 'categorical',
  },
  objects: {
    title: 'The same from row objects of strings',
    data: () => data.rowObjects(data.categorical()),
    ours: ({ bayes }, rows) => classifierTasks(bayes, () => bayes.fit(rows, { target: 'label' }), rows, rows[0]),
    copy: copyCells,
    targets: { fit: [3, 'simple-statistics'], predict: [50, 'simple-statistics'] },
    checkedBy: 'categorical',
  },
  text: {
    title: 'Text, 20,000 documents of 100 words, 50,000 words, 20 classes',
    data() {
      const { texts, y } = data.documents();
      return { text: texts, label: y };
    },
    ours: ({ bayes }, table) =>
      classifierTasks(bayes, () => bayes.fit(table, { target: 'label' }), table.text, table.text[0], table),
    copy: ({ text }) => copyTexts(text),
    targets: { fit: [15, 'bayes', SKLEARN], predict: [15, 'bayes', SKLEARN] },
    checkedBy: 'text',
  },
  characters: {
    title: 'Character 2- to 5-grams, 5,000 documents of 20 words',
    data() {
      const { texts, y } = data.documents(5000, 20, 10_000);
      return { text: texts, label: y };
    },
    ours({ bayes }, table) {
      const options = { target: 'label', columns: { text: { family: 'text', characters: [2, 5] } } };
      return classifierTasks(bayes, () => bayes.fit(table, options), table.text, table.text[0]);
    },
    copy: ({ text }) => copyTexts(text),
    targets: { fit: [15, SKLEARN], predict: [15, SKLEARN] },
    checkedBy: 'characters',
  },
  sparse: {
    title: 'Multinomial on those counts, CSR',
    data: () => data.counts(data.documents()),
    ours: ({ bayes }, given) => matrixTasks(bayes, given, 'multinomial'),
    copy: ({ X }) => copyArrays(X.data, X.indices),
    targets: { fit: [3, SKLEARN], predict: [2, SKLEARN] },
    checkedBy: 'sparse',
  },
  csv: {
    title: '24 MB CSV to a model; scikit-learn reads it with pandas',
    data: data.csv,
    ...fromCsv,
    checkedBy: 'csv',
  },
  quoted: {
    title: 'The same with its labels in quotes',
    data: () => data.csv(100_000, '"'),
    ...fromCsv,
    checkedBy: 'quoted',
  },
  estimate: {
    title: 'Estimate from 10 million values',
    data: data.measurements,
    ours({ bayes }, values) {
      const families = ['gaussian', 'exponential', 'uniform', 'lognormal'];
      const tasks = Object.fromEntries(families.map((family) => [family, () => bayes.estimate(values, { family })]));
      return {
        tasks,
        result: () =>
          [
            tasks.gaussian().mle.variance,
            tasks.exponential().mle.rate,
            tasks.uniform().mle.max,
            tasks.lognormal().mle.logVariance,
          ].map(({ value }) => value),
      };
    },
    copy: (values) => copyArrays(values),
    targets: { gaussian: [1, 'SciPy'], exponential: [1, 'SciPy'], uniform: [1, 'SciPy'], lognormal: [1, 'SciPy'] },
    checkedBy: 'estimate',
  },
};
