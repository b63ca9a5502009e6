// Seeded problems, each with its whole working in plain doubles, rightly or with one slip. No library code is used.
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const product = (numbers) => numbers.reduce((total, number) => total * number, 1);

export function diceOf(seed) {
  let state = ((seed + 1) * 2654435761) % 2147483647;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return { next, between, pick: (items) => items[between(0, items.length - 1)] };
}

/** Records steps. Each offers the values that its slips would give, and takes the one that is being made. */
function sheetWith(slip) {
  const steps = [];
  const add = (address, right, slips = {}, isProbability = true) => {
    const value = slip?.position === steps.length ? slips[slip.cause] : right;
    steps.push({ address, value, slips, isProbability });
    return value;
  };
  return { steps, add };
}

const CLASSES = ['A', 'B'];

function conclude(add, priors, factors, isDiscrete) {
  const likelihoods = factors.map((own, c) =>
    add(
      { step: 'product', class: CLASSES[c] },
      product(own),
      { 'factor-left-out': product(own.slice(1)), 'factors-added': sum(own) },
      isDiscrete,
    ),
  );
  const scores = likelihoods.map((own, c) =>
    add({ step: 'score', class: CLASSES[c] }, priors[c] * own, { 'prior-left-out': own }, isDiscrete),
  );
  const evidence = add({ step: 'evidence' }, sum(scores), { 'evidence-without-priors': sum(likelihoods) }, isDiscrete);
  scores.forEach((score, c) =>
    add({ step: 'posterior', class: CLASSES[c] }, score / evidence, {
      'score-as-posterior': score,
      'likelihood-as-posterior': likelihoods[c],
    }),
  );
}

function tableCase({ between, next, pick }, isStated, hasNumbers) {
  const sizes = [between(4, 9), between(4, 9)];
  const y = sizes.flatMap((size, c) => Array(size).fill(CLASSES[c]));
  const levels = { f: 2, g: 3, h: between(2, 3) };
  // The first three rows of each class hold every level.
  const cellsOf = (k) =>
    sizes.flatMap((size) => Array.from({ length: size }, (_, i) => 'pqr'[i < k ? i : between(0, k - 1)]));
  const table = { ...Object.fromEntries(Object.entries(levels).map(([name, k]) => [name, cellsOf(k)])), y };
  const query = { f: 'p', g: pick([...'pqr']), h: 'q' };
  if (hasNumbers) {
    // A spread that is small beside the mean is where rounding the mean does most harm.
    const [centre, spread] = pick([
      [37, 0.6],
      [170, 9],
      [1013, 2],
      [5, 3],
    ]);
    table.t = y.map((label, i) =>
      Number((centre + spread * (next() + (i % 3) / 2 + (label === 'B' ? 0.5 : 0))).toFixed(2)),
    );
    query.t = Number((centre + spread * (0.8 + next())).toFixed(1));
  }
  const [alpha, classAlpha] = pick([
    [0, 0],
    [1, 0],
    [1, 1],
  ]);
  const variance = pick(['mle', 'unbiased']);
  const options = {
    target: 'y',
    columns: hasNumbers ? { t: 'gaussian' } : {},
    ...(isStated && { alpha, classAlpha, variance }),
  };
  const cells = (name, c) => table[name].filter((_, i) => y[i] === CLASSES[c]);

  function density(add, c) {
    const values = cells('t', c);
    const parameter = (name) => ({ step: 'parameter', class: CLASSES[c], column: 't', parameter: name });
    const mean = add(parameter('mean'), sum(values) / values.length, {}, false);
    const right = sum(values.map((x) => (x - mean) ** 2)) / (values.length - (variance === 'mle' ? 0 : 1));
    const v = add(parameter('variance'), right, { 'deviation-against-variance': Math.sqrt(right) }, false);
    const value = Math.exp(-((query.t - mean) ** 2) / (2 * v)) / Math.sqrt(2 * Math.PI * v);
    return add({ step: 'likelihood', class: CLASSES[c], column: 't' }, value, {}, false);
  }
  function share(add, c, column, k) {
    const [own, other] = [c, 1 - c].map((each) => cells(column, each).filter((cell) => cell === query[column]).length);
    const smoothed = (above, below) => (above + alpha) / (below + alpha * k);
    return add({ step: 'likelihood', class: CLASSES[c], column }, smoothed(own, sizes[c]), {
      'divided-by-all-rows': smoothed(own, y.length),
      'other-class-denominator': smoothed(own, sizes[1 - c]),
      'reversed-conditional': own / (own + other),
      'count-off-by-one': smoothed(own - 1, sizes[c]),
      'smoothed-numerator-only': (own + alpha) / sizes[c],
    });
  }
  const work = (add) => {
    const prior = (count) => (count + classAlpha) / (y.length + 2 * classAlpha);
    const priors = sizes.map((size, c) =>
      add({ step: 'prior', class: CLASSES[c] }, prior(size), { 'count-off-by-one': prior(size + 1) }),
    );
    const factors = CLASSES.map((_, c) => [
      ...Object.entries(levels).map(([column, k]) => share(add, c, column, k)),
      ...(hasNumbers ? [density(add, c)] : []),
    ]);
    conclude(add, priors, factors, !hasNumbers);
  };
  return { problem: { kind: 'classify', table, options, query }, work };
}

function documentCase({ between, pick }, isStated) {
  const words = ['ant', 'bee', 'cat', 'dog', 'eel'];
  const document = () => Array.from({ length: between(2, 5) }, () => pick(words));
  const classes = CLASSES.map(() => [words, ...Array.from({ length: between(1, 3) }, document)]);
  const asked = words.slice(0, 3);
  const alpha = between(0, 1);
  const model = pick(['multinomial', 'binary']);
  const table = classes.flatMap((own, c) => own.map((text) => ({ text, y: CLASSES[c] })));
  const rules = isStated
    ? { alpha, classAlpha: 0, columns: { text: { family: 'text', model } } }
    : { columns: { text: 'text' } };
  const work = (add) => {
    const priors = classes.map((own, c) => add({ step: 'prior', class: CLASSES[c] }, own.length / table.length));
    const counted = classes.map((own) => own.flatMap((text) => (model === 'binary' ? [...new Set(text)] : text)));
    const factors = counted.map((own, c) =>
      asked.map((value) => {
        const above = own.filter((word) => word === value).length + alpha;
        return add({ step: 'likelihood', class: CLASSES[c], value }, above / (own.length + 5 * alpha), {
          'two-for-vocabulary': above / (own.length + 2 * alpha),
          'divided-by-all-rows': above / (counted.flat().length + 5 * alpha),
        });
      }),
    );
    conclude(add, priors, factors, true);
  };
  return { problem: { kind: 'classify', table, options: { target: 'y', ...rules }, query: { text: asked } }, work };
}

function givenCase({ between }) {
  const first = between(1, 19);
  const priors = [first / 20, (20 - first) / 20];
  const factors = CLASSES.map(() => [between(1, 19) / 20, between(1, 19) / 20]);
  const byClass = (values) => Object.fromEntries(CLASSES.map((label, c) => [label, values[c]]));
  const likelihoods = { p: byClass(factors.map(([p]) => p)), q: byClass(factors.map(([, q]) => q)) };
  return {
    problem: { kind: 'given', priors: byClass(priors), likelihoods, query: { p: true, q: true } },
    work: (add) => conclude(add, priors, factors, true),
  };
}

function estimateCase({ between, pick }) {
  const data = Array.from({ length: between(3, 7) }, () => between(2, 30));
  const [shape, rate, family] = [between(2, 6), between(1, 5), pick(['poisson', 'exponential'])];
  const [above, below] = family === 'poisson' ? [sum(data), data.length] : [data.length, sum(data)];
  const work = (add) => {
    const amount = (address, right, slips) => add(address, right, slips, false);
    amount({ step: 'mle' }, above / below, { 'rate-against-mean': below / above });
    const parameter = (name) => ({ step: 'posteriorParameter', parameter: name });
    const a = amount(parameter('shape'), shape + above, { 'exponent-as-parameter': shape + above - 1 });
    const b = amount(parameter('rate'), rate + below);
    amount({ step: 'map' }, (a - 1) / b, { 'mle-against-map': above / below, 'posterior-mean': a / b });
    amount({ step: 'posteriorMean' }, a / b, { 'posterior-mode': (a - 1) / b });
  };
  return { problem: { kind: 'estimate', data, options: { family, prior: { family: 'gamma', shape, rate } } }, work };
}

/** `sheet(slip)` lists the steps as a student works them who makes `{ position, cause }`, or no slip. */
export function caseOf(seed) {
  const dice = diceOf(seed);
  const isStated = seed % 2 === 0;
  const makers = [
    () => tableCase(dice, isStated, false),
    () => tableCase(dice, isStated, true),
    () => documentCase(dice, isStated),
    () => givenCase(dice),
    () => estimateCase(dice),
  ];
  const { problem, work } = makers[seed % makers.length]();
  const sheet = (slip) => {
    const { steps, add } = sheetWith(slip);
    work(add);
    return steps;
  };
  return { seed, dice, problem, sheet, isOpen: !isStated && problem.kind === 'classify' };
}
