// Right formulas are written here from the textbook, and mutated one token at a time. Whether a mutant is still
// equivalent is settled by running both as JavaScript on samples of this file's own.
import { expect, test } from 'vitest';
import { bayes } from './homework-cases.js';

function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const whole = (low, high) => low + Math.floor(next() * (high - low + 1));
  return { next, whole, pick: (list) => list[whole(0, list.length - 1)] };
}

const gaussian = (y, options, draw) => ({
  options,
  draw,
  point: { μ: [-2, 3], v: [0.5, 4] },
  log: `0 - n/2*ln(v) - sum((${y} - μ)^2)/(2*v)`,
  slopes: [`sum(${y} - μ)/v`, `sum((${y} - μ)^2)/(2*v^2) - n/(2*v)`],
  mle: [`sum(${y})/n`, `sum((${y} - sum(${y})/n)^2)/n`],
});
const real = (random, scale) => (random.next() - 0.5) * scale + scale * random.pick([-1, 0, 0.3]);
const positive = (random, scale) => -Math.log(1 - random.next()) * scale;
const count = (random, scale) => Math.floor(positive(random, scale + 1));

// Each takes constants a, b and c, and gives its estimators under a prior as well.
const families = {
  bernoulli: (a, b) => ({
    options: { family: 'bernoulli' },
    draw: (random) => random.whole(0, 1),
    small: [0, 1],
    letters: ['k', 'N_T'],
    point: { p: [0.1, 0.9] },
    log: 'k*ln(p) + N_T*ln(1 - p)',
    slopes: ['k/p - (n - k)/(1 - p)'],
    mle: ['k/n'],
    prior: { family: 'beta', alpha: a, beta: b },
    map: `(k + ${a} - 1)/(n + ${a} + ${b} - 2)`,
    posteriorMean: `(k + ${a})/(n + ${a} + ${b})`,
  }),
  binomial: (a, b, c) => ({
    options: { family: 'binomial', trials: c },
    draw: (random) => random.whole(0, c),
    small: [0, 2],
    point: { p: [0.1, 0.9] },
    log: `sum(x)*ln(p) + (n*${c} - sum(x))*ln(1 - p)`,
    slopes: [`sum(x)/p - (n*${c} - sum(x))/(1 - p)`],
    mle: [`xbar/${c}`],
    prior: { family: 'beta', alpha: a, beta: b },
    map: `(sum(x) + ${a} - 1)/(n*${c} + ${a} + ${b} - 2)`,
    posteriorMean: `(sum(x) + ${a})/(n*${c} + ${a} + ${b})`,
  }),
  geometric: (a, b) => ({
    options: { family: 'geometric' },
    draw: (random, scale) => 1 + count(random, scale),
    small: [1, 3],
    point: { p: [0.1, 0.9] },
    log: 'n*ln(p) + (sum(x) - n)*ln(1 - p)',
    slopes: ['n/p - (sum(x) - n)/(1 - p)'],
    mle: ['1/xbar'],
    prior: { family: 'beta', alpha: a, beta: b },
    map: `(n + ${a} - 1)/(sum(x) + ${a} + ${b} - 2)`,
    posteriorMean: `(n + ${a})/(sum(x) + ${a} + ${b})`,
  }),
  categorical: (a) => ({
    options: { family: 'categorical', levels: [1, 2, 3] },
    draw: (random) => random.whole(1, 3),
    small: [1, 3],
    letters: ['N_1', 'N_2', 'N_3'],
    plain: true,
    mle: ['N_1/n', 'N_2/n', 'N_3/(N_1 + N_2 + N_3)'],
    prior: { family: 'dirichlet', alpha: a },
    map: `(N_1 + ${a} - 1)/(n + 3*${a} - 3)`,
    posteriorMean: `(N_1 + ${a})/(n + 3*${a})`,
  }),
  poisson: (a, b) => ({
    options: { family: 'poisson' },
    draw: count,
    small: [0, 3],
    point: { λ: [0.5, 4] },
    log: 'sum(x)*ln(λ) - n*λ',
    slopes: ['n*xbar/λ - n'],
    mle: ['xbar'],
    prior: { family: 'gamma', shape: a, rate: b },
    map: `(sum(x) + ${a} - 1)/(n + ${b})`,
    posteriorMean: `(sum(x) + ${a})/(n + ${b})`,
  }),
  exponential: (a, b) => ({
    options: { family: 'exponential' },
    draw: positive,
    small: [1, 3, 0.5],
    point: { λ: [0.5, 4] },
    log: 'n*ln(λ) - λ*sum(x)',
    slopes: ['n/λ - sum(x)'],
    mle: ['n/sum(x)'],
    prior: { family: 'gamma', shape: a, rate: b },
    map: `(n + ${a} - 1)/(sum(x) + ${b})`,
    posteriorMean: `(n + ${a})/(n*xbar + ${b})`,
  }),
  gaussian: (a, b, c) => ({
    ...gaussian('x', { family: 'gaussian' }, real),
    prior: { family: 'normal-inverse-gamma', shape: a, scale: b, mean: c, kappa: a },
    map: `(sum(x) + ${a}*${c})/(n + ${a})`,
  }),
  lognormal: () => gaussian('ln(x)', { family: 'lognormal' }, positive),
  knownVariance: (a, b, c) => ({
    options: { family: 'gaussian', knownVariance: c },
    draw: real,
    point: { μ: [-2, 3] },
    log: `0 - sum((x - μ)^2)/(2*${c})`,
    slopes: [`n*(xbar - μ)/${c}`],
    mle: ['xbar'],
    prior: { family: 'normal', mean: a, variance: b },
    map: `(${b}*sum(x) + ${c}*${a})/(n*${b} + ${c})`,
  }),
  knownMean: (a, b, c) => ({
    options: { family: 'gaussian', knownMean: c },
    draw: real,
    point: { v: [0.5, 4] },
    log: `0 - n/2*ln(v) - sum((x - ${c})^2)/(2*v)`,
    slopes: [`sum((x - ${c})^2)/(2*v^2) - n/(2*v)`],
    mle: [`sum((x - ${c})^2)/n`],
    prior: { family: 'inverse-gamma', shape: a, scale: b },
    map: `(sum((x - ${c})^2) + 2*${b})/(n + 2*${a} + 2)`,
  }),
  uniform: () => ({ options: { family: 'uniform' }, draw: real, mle: ['(min(x))', '(max(x))'] }),
  knownMin: (a, b, c, scale) => ({
    options: { family: 'uniform', knownMin: 0 },
    draw: positive,
    point: { θ: [5, 9] },
    log: '0 - n*ln(θ)',
    mle: ['(max(x))'],
    prior: { family: 'pareto', shape: a, scale },
    map: `larger(${scale}, (max(x)))`,
    posteriorMean: `(n + ${a})/(n + ${a} - 1)*larger(${scale}, (max(x)))`,
  }),
  custom: () => ({
    options: { family: 'custom', parameter: 'θ', range: [0, null], density: '2θ x exp(-θ x^2)', support: [0, null] },
    draw: positive,
    point: { θ: [0.5, 4] },
    log: 'n*ln(θ) - θ*sum(x^2)',
    mle: ['n/sum(x^2)'],
  }),
};

const total = (values) => values.reduce((sum, x) => sum + x, 0);

function compile(formula) {
  const source = formula
    .replaceAll('^', '**')
    .replaceAll('sum(', 'sum((x) => ')
    .replace(/(min|max|median)\(x\)/g, '$1');
  const body = `const { ln, abs, larger, smaller, sum, n, xbar, min, max, median, k, N_T, N_1, N_2, N_3 } = sample;
    const { p, λ, μ, v, θ } = point;
    return ${source};`;
  return new Function('sample', 'point', body);
}

function statisticsOf(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const n = values.length;
  const [N_T, N_1, N_2, N_3] = [0, 1, 2, 3].map((value) => values.filter((x) => x === value).length);
  return {
    ...{ ln: Math.log, abs: Math.abs, larger: Math.max, smaller: Math.min, sum: (term) => total(values.map(term)) },
    ...{ n, xbar: total(values) / n, min: sorted[0], max: sorted[n - 1], k: N_1, N_T, N_1, N_2, N_3 },
    median: (sorted[n >> 1] + sorted[(n - 1) >> 1]) / 2,
  };
}

function isEquivalent(family, one, other, upToConstant) {
  const random = seeded(7);
  const functions = [compile(one), compile(other)];
  const somewhere = () =>
    Object.fromEntries(Object.entries(family.point ?? {}).map(([name, [a, b]]) => [name, a + (b - a) * random.next()]));
  return Array.from({ length: 60 }, (_, i) => 10 ** ((i % 10) - 4)).every((scale, i) => {
    const sample = statisticsOf(
      Array.from({ length: i === 54 ? 600 : random.whole(3, 12) }, () => family.draw(random, scale)),
    );
    const [here, there] = [somewhere(), somewhere()];
    const [a, b] = functions.map((f) => f(sample, here) - (upToConstant ? f(sample, there) : 0));
    return Math.abs(a - b) <= 1e-7 * Math.abs(a) + 1e-12;
  });
}

function mutate(formula, family, random) {
  const numeric = family.plain ? [] : ['xbar', 'sum(x)', '(max(x))', '(min(x))', '(median(x))'];
  const statistics = ['n', ...(family.letters ?? []), ...numeric];
  const pattern = /\((?:min|max)\(x\)\)|sum\(x\)|xbar|larger|N_\w|\b[nk]\b|[\d.]+|[-+*/]/g;
  const { 0: token, index } = random.pick([...formula.matchAll(pattern)]);
  const others = { '+': ['-'], '-': ['+'], '*': ['/'], '/': ['*'], larger: ['smaller'] }[token] ?? [
    ...statistics,
    `(${token} - 1)`,
    `(${token} + 1)`,
    `(${token}*${token})`,
    `(1/${token})`,
    `abs(${token})`,
    ...(/^\d/.test(token) ? [] : [`smaller(${token}, 100)`, `larger(${token}, 0)`]),
  ];
  return formula.slice(0, index) + random.pick(others) + formula.slice(index + token.length);
}

// A sum is bracketed, so that it reaches exactly as far as it does in JavaScript.
function typed(formula) {
  const open = [];
  const bracket = (token) => {
    if (token === ')') return open.pop();
    open.push(token === '(' ? ')' : '))');
    return token === '(' ? token : `(${token}`;
  };
  return formula
    .replace(/sum\(|[()]/g, bracket)
    .replaceAll('larger', 'max')
    .replaceAll('smaller', 'min');
}

function questionsOf(family, kind, random) {
  const [low, high, unit = 1] = family.small ?? [1, 4];
  // Small whole numbers, on which wrong formulas often give the right value.
  const data = [low, high, ...Array.from({ length: random.whole(1, 4) }, () => random.whole(low, high))];
  const names = Object.keys(bayes.estimate(data, family.options).mle);
  const each = (step, formulas = []) => formulas.map((formula, i) => [{ step, parameter: names[i] }, formula]);
  if (kind === 'derivation') {
    const log = family.log ? [[{ step: 'logLikelihood' }, family.log]] : [];
    const problem = { kind, data: data.map((x) => x * unit), options: family.options };
    return [problem, [...log, ...each('derivative', family.slopes), ...each('estimator', family.mle)]];
  }
  if (!family.prior || random.next() < 0.3) return [{ kind, options: family.options }, each('mle', family.mle)];
  const steps = ['map', 'posteriorMean'].flatMap((step) => each(step, family[step] && [family[step]]));
  return [{ kind, options: { ...family.options, prior: family.prior } }, steps];
}

test.each(Object.keys(families).flatMap((name) => ['derivation', 'letters'].map((kind) => [name, kind])))(
  'a mutant of a right formula passes just when it is equivalent: %s, %s',
  (name, kind) => {
    const faults = [];
    let refused = 0;
    for (let seed = 0; seed < (name === 'custom' ? 6 : 42); seed++) {
      const random = seeded(seed);
      const constants = [random.whole(2, 9), random.whole(2, 9), random.whole(2, 4), random.pick([0.01, 1, 10, 5000])];
      const family = families[name](...constants);
      const [problem, questions] = questionsOf(family, kind, random);
      const [step, right] = random.pick(questions);
      const formulas = [right, ...Array.from({ length: 8 }, () => mutate(right, family, random))];
      const marks = bayes.check(
        problem,
        formulas.map((formula) => ({ ...step, answer: typed(formula) })),
      );
      formulas.forEach((formula, i) => {
        const { verdict, score } = marks[i];
        const isRight = isEquivalent(family, right, formula, step.step === 'logLikelihood');
        refused += 1 - score;
        if (verdict === 'unreadable' || isRight !== score > 0) faults.push(`${problem.data} ${formula}: ${verdict}`);
      });
    }
    expect(faults).toEqual([]);
    expect(refused).toBeGreaterThan(20);
  },
);
