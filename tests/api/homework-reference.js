// Generated problems worked in plain doubles, rightly or with one mistake, without any of the library's code.
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const product = (numbers) => numbers.reduce((total, number) => total * number, 1);
const count = (items, item) => items.filter((each) => each === item).length;

function densityFactor(values, x, mistake) {
  const mean = sum(values) / values.length;
  let variance =
    sum(values.map((value) => (value - mean) ** 2)) / (values.length - (mistake === 'mle-variance' ? 0 : 1));
  if (mistake === 'deviation-against-variance') variance = Math.sqrt(variance);
  return Math.exp(-((x - mean) ** 2) / (2 * variance)) / Math.sqrt(2 * Math.PI * variance);
}

/** `own` and `other` are each class's count and total. */
function share([hits, total], other, levels, alpha, mistake) {
  const smoothed = (above, below, k = levels) => (above + alpha) / (below + alpha * k);
  const wrong = {
    'divided-by-all-rows': smoothed(hits, total + other[1]),
    'other-class-denominator': smoothed(hits, other[1]),
    'reversed-conditional': hits / (hits + other[0]),
    'count-off-by-one': smoothed(hits + 1, total),
    'no-smoothing': hits / total,
    'smoothed-numerator-only': smoothed(hits, total, 0),
    'k-as-classes': smoothed(hits, total, 2),
    'two-for-vocabulary': smoothed(hits, total, 2),
    'smoothed-zero-only': hits > 0 ? hits / total : 1 / (total + levels),
  };
  return wrong[mistake] ?? smoothed(hits, total);
}

function wordFactors(own, other, query, model, mistake) {
  const vocabulary = [...new Set([...own, ...other].flat())];
  const byDocument = model === 'bernoulli' || mistake === 'documents-for-words';
  const tally = (documents, word) =>
    byDocument
      ? [documents.filter((each) => each.includes(word)).length, documents.length]
      : [count(documents.flat(), word), documents.flat().length];
  const levels = model === 'bernoulli' ? 2 : vocabulary.length;
  const p = (word) => share(tally(own, word), tally(other, word), levels, 1, mistake);
  const kept = query.filter((word) => vocabulary.includes(word) || mistake === 'unknown-words-kept');
  if (model !== 'bernoulli') return kept.map(p);
  const absent = mistake === 'absent-words-ignored' ? [] : vocabulary.filter((word) => !query.includes(word));
  return [...[...new Set(kept)].map(p), ...absent.map((word) => 1 - p(word))];
}

function classWorking({ table, options, query }, label, mistake, isFirst) {
  const cells = (column, mine) =>
    table.filter((row) => (row[options.target] === label) === mine).map((row) => row[column]);
  let factors = Object.entries(options.columns).flatMap(([column, family], j) => {
    const [own, other] = [cells(column, true), cells(column, false)];
    if (family === 'gaussian') return densityFactor(own, query[column], mistake);
    if (family.model) return wordFactors(own, other, query[column], family.model, mistake);
    const tally = (values) => [count(values, query[column]), values.length];
    const slip = mistake === 'count-off-by-one' && !(isFirst && j === 0) ? undefined : mistake;
    return share(tally(own), tally(other), new Set([...own, ...other]).size, options.alpha, slip);
  });
  if (mistake === 'factor-left-out') factors = factors.slice(1);
  const prior = mistake === 'prior-left-out' ? 1 : cells(options.target, true).length / table.length;
  const likelihood = mistake === 'factors-added' ? sum(factors) : product(factors);
  return { likelihood, score: prior * likelihood };
}

function classify(problem, mistake) {
  const { table, options, query } = problem;
  const labels = [...new Set(table.map((row) => row[options.target]))];
  if (!query) {
    const [column] = Object.keys(options.columns);
    const value = table[0][column];
    const cell = { table, query: { [column]: value }, options: { ...options, columns: { [column]: 'categorical' } } };
    return [
      {
        step: 'likelihood',
        class: labels[0],
        column,
        value,
        right: classWorking(cell, labels[0], mistake, true).likelihood,
      },
    ];
  }
  const classes = labels.map((label, c) => classWorking(problem, label, mistake, c === 0));
  const marginal = ([column, value]) => table.filter((row) => row[column] === value).length / table.length;
  const evidence = {
    'score-as-posterior': 1,
    'evidence-from-marginals': product(Object.entries(query).map(marginal)),
    'evidence-without-priors': sum(classes.map((each) => each.likelihood)),
  };
  return [
    { step: 'score', class: labels[0], right: classes[0].score },
    {
      step: 'posterior',
      class: labels[0],
      right: classes[0].score / (evidence[mistake] ?? sum(classes.map((each) => each.score))),
    },
  ];
}

function estimate({ data, options: { family, prior, knownVariance } }, mistake) {
  const n = data.length ?? data.successes + data.failures;
  const total = data.successes ?? sum(data);
  if (family === 'gaussian' && !prior) {
    const variance = sum(data.map((x) => (x - total / n) ** 2)) / (mistake === 'unbiased-variance' ? n - 1 : n);
    return [
      {
        step: 'mle',
        parameter: 'variance',
        right: mistake === 'deviation-against-variance' ? Math.sqrt(variance) : variance,
      },
    ];
  }
  // Each estimate is a ratio, to whose two parts the prior adds.
  let [above, below] = family === 'exponential' || family === 'geometric' ? [n, total] : [total, n];
  if (mistake === 'lost-minus-sign') below = 2 * above - below;
  if (prior && mistake !== 'mle-against-map') {
    const mode = mistake === 'posterior-mean' ? 0 : 1;
    const weight = knownVariance / prior.variance;
    above += prior.family === 'normal' ? weight * prior.mean : (prior.alpha ?? prior.shape) - mode;
    below += prior.family === 'normal' ? weight : (prior.rate ?? prior.alpha + prior.beta - 2 * mode);
  }
  return [{ step: prior ? 'map' : 'mle', right: mistake === 'rate-against-mean' ? below / above : above / below }];
}

/** Steps with the value, `right`, that they come to under the mistake, if one is named. */
export const work = (problem, mistake) => (problem.kind === 'classify' ? classify : estimate)(problem, mistake);

const combining = [
  'prior-left-out',
  'factor-left-out',
  'factors-added',
  'score-as-posterior',
  'evidence-without-priors',
];
const counting = ['divided-by-all-rows', 'other-class-denominator', 'reversed-conditional', 'count-off-by-one'];
const smoothing = ['no-smoothing', 'smoothed-numerator-only', 'smoothed-zero-only'];

/** The mistakes that can be made in a problem of this theme. */
export function mistakesFor(theme, { options: { family } }) {
  const rate = ['exponential', 'poisson'].includes(family) ? ['rate-against-mean'] : [];
  const minus = ['bernoulli', 'geometric'].includes(family) ? ['lost-minus-sign'] : [];
  const mle = [...rate, ...minus, 'unbiased-variance', 'deviation-against-variance'];
  return {
    categorical: [...counting, ...combining, 'evidence-from-marginals'],
    'zero-frequency': [...counting, ...combining, 'evidence-from-marginals', 'smoothed-zero-only'],
    smoothing: [...counting, ...combining, ...smoothing, 'k-as-classes'],
    mixed: [...counting, ...combining, 'mle-variance', 'deviation-against-variance'],
    tables: [...counting, ...smoothing, 'k-as-classes'],
    text: [...combining, ...smoothing, 'two-for-vocabulary', 'documents-for-words', 'unknown-words-kept'],
    'bernoulli-text': [...combining, 'no-smoothing', 'absent-words-ignored', 'unknown-words-kept'],
    mle,
    derivation: mle,
    map: [...rate, 'mle-against-map', 'posterior-mean'],
  }[theme];
}
