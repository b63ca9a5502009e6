// Exam questions whose answers are formulas. Each part is a step, a right answer in two forms, a wrong one, and
// perhaps its cause. The answers were worked from the questions, and not taken from the library.
const letters = (options, more) => ({ kind: 'letters', options, ...more });
const custom = (options) => ({ family: 'custom', parameter: 'θ', range: [0, null], ...options });
const own = (options, more) => letters(custom(options), more);
const flat = { family: 'flat' };
const [mle, moments, map, posterior] = ['mle', 'moments', 'map', 'posterior'].map((step) => ({ step }));
const of = (step, subject) => ({ step, of: subject });
const about = (step, parameter) => ({ step, parameter });

export const questions = [
  {
    ask: 'f = θ on (0, 1) and 1 − θ on [1, 2). N counts the values under 1.',
    problem: own(
      {
        range: [0, 1],
        density: [
          { on: [0, 1], is: 'θ' },
          { on: [1, 2], is: '1-θ' },
        ],
      },
      { counts: { N: 'x < 1' } },
    ),
    parts: [
      [moments, '3/2 - x̄', '(3n - 2 sum x)/(2n)', 'x̄ - 1/2'],
      [mle, 'N/n', '1 - (n-N)/n', '(n-N)/n'],
      [{ step: 'likelihood' }, 'θ^N (1-θ)^(n-N)', '(θ/(1-θ))^N (1-θ)^n', 'θ^n (1-θ)^N'],
    ],
  },
  {
    ask: 'f = 1/(2θ) on (0, θ) and 1/(2(1 − θ)) on [θ, 1). Is 4x̄² unbiased for θ²?',
    problem: own({
      range: [0, 1],
      density: [
        { on: [0, 'θ'], is: '1/(2θ)' },
        { on: ['θ', 1], is: '1/(2(1-θ))' },
      ],
    }),
    parts: [
      [moments, '2x̄ - 1/2', '(4 xbar - 1)/2', '2x̄'],
      [
        of('expectedValue', '4x̄^2'),
        '(θ + 1/2)^2 + (4θ^2 - 4θ + 5)/(12n)',
        '(3n+1)/(3n) θ^2 + (3n-1)/(3n) θ + (3n+5)/(12n)',
        'θ^2',
      ],
    ],
  },
  {
    ask: 'f = e^(−|x|/σ)/(2σ): the MLE, its mean and its variance.',
    problem: own({ parameter: 'σ', density: 'e^(-|x|/σ)/(2σ)' }),
    parts: [
      [mle, 'Σ|x|/n', 'mean(abs(x))', '|x̄|'],
      [{ step: 'expectedValue' }, 'σ', 'n sigma/n', '2σ'],
      [{ step: 'samplingVariance' }, 'σ²/n', '(2σ^2 - σ^2)/n', 'σ^2', 'one-observation'],
    ],
  },
  {
    ask: 'f = (A/σ) e^(−(x − μ)²/(2σ²)) for x ≥ μ, with μ known and σ² the parameter.',
    problem: own(
      { parameter: 'σ^2', density: 'A/σ e^(-(x-μ)^2/(2σ^2))', support: ['μ', null], normalise: 'A' },
      { letters: ['μ'] },
    ),
    parts: [
      [{ step: 'constant' }, '√(2/π)', '2/sqrt(2 pi)', '1/√(2π)'],
      [mle, 'Σ(x-μ)²/n', 'mean(x^2) - 2μ x̄ + μ^2', 'Σ(x-x̄)²/n'],
      [{ step: 'derivative' }, '-n/(2σ²) + Σ(x-μ)²/(2σ⁴)', '(Σ(x-μ)^2 - nσ^2)/(2σ^4)', 'n/(2σ²) + Σ(x-μ)²/(2σ⁴)'],
    ],
  },
  {
    ask: 'Z is the size of a N(0, σ²) error.',
    problem: own({ parameter: 'σ', density: '2/(√(2π) σ) e^(-z^2/(2σ^2))', support: [0, null] }, { variable: 'Z' }),
    parts: [
      [moments, '√(π/2) Z̄', 'sqrt(2 pi) sum(z)/(2n)', '√(2/π) Z̄'],
      [mle, '√(ΣZ²/n)', String.raw`\sqrt{\frac{1}{n}\sum_{i=1}^n Z_i^2}`, 'ΣZ²/n'],
    ],
  },
  {
    ask: 'P(0, 1, 2, 3) = θ², 2θ(1 − θ), θ², 1 − 2θ, on 3, 1, 3, 0, 3, 1, 2, 3.',
    problem: {
      kind: 'derivation',
      data: [3, 1, 3, 0, 3, 1, 2, 3],
      options: custom({ range: [0, '1/2'], probabilities: { 0: 'θ^2', 1: '2θ(1-θ)', 2: 'θ^2', 3: '1-2θ' } }),
    },
    parts: [
      [{ step: 'estimator' }, '(7 - √13)/12', '(14 - sqrt(52))/24', '(7 + √13)/12'],
      [{ step: 'likelihood' }, '4θ^6 (1-θ)^2 (1-2θ)^4', 'θ^6 (1-θ)^2 (1-2θ)^4', 'θ^4 (1-θ)^2 (1-2θ)^4'],
      [
        { step: 'derivative' },
        '6/θ - 2/(1-θ) - 8/(1-2θ)',
        '(6 - 28θ + 24θ^2)/(θ(1-θ)(1-2θ))',
        '6/θ - 2/(1-θ) - 4/(1-2θ)',
      ],
      [moments, '1/4', '0.25', '1/3'],
    ],
  },
  {
    ask: 'f = 4θx³ e^(−θx⁴) for x > 0.',
    problem: own({ density: '4θx^3 e^(-θx^4)', support: [0, null] }),
    parts: [
      [mle, 'n/Σx⁴', '1/mean(x^4)', 'Σx⁴/n', 'rate-against-mean'],
      [{ step: 'logLikelihood' }, 'n ln θ - θΣx⁴', 'n ln(4θ) + 3 sum ln x - θ sum x^4', 'ln θ - θΣx⁴'],
    ],
  },
  {
    ask: 'Rayleigh with scale σ: its mode, its mean, and the MLE of σ².',
    problem: own({ parameter: 'σ', density: 'x/σ^2 e^(-x^2/(2σ^2))', support: [0, null] }),
    parts: [
      [{ step: 'mode' }, 'σ', 'sqrt(σ^2)', 'σ²'],
      [{ step: 'mean' }, 'σ√(π/2)', 'sqrt(2π) σ/2', 'σ√π'],
      [of('mle', 'σ^2'), 'Σx²/(2n)', 'mean(x^2)/2', 'Σx²/n'],
    ],
  },
  {
    ask: 'f = e^(−(x − μ)/θ)/θ for x ≥ μ, both unknown.',
    problem: letters({
      family: 'custom',
      parameters: { μ: [null, null], θ: [0, null] },
      density: 'e^(-(x-μ)/θ)/θ',
      support: ['μ', null],
    }),
    parts: [
      [about('mle', 'μ'), 'min x', 'x_(1)', 'max x'],
      [about('mle', 'θ'), 'x̄ - min x', 'Σ(x - min(x))/n', 'x̄'],
    ],
  },
  {
    ask: 'U(0, θ): the mean of the MLE.',
    problem: letters({ family: 'uniform', knownMin: 0 }),
    parts: [
      [{ step: 'expectedValue' }, 'nθ/(n+1)', 'θ - θ/(n+1)', 'θ'],
      [{ step: 'bias' }, '-θ/(n+1)', 'nθ/(n+1) - θ', 'θ/(n+1)', 'bias-reversed'],
      [of('samplingVariance', 'moments'), 'θ²/(3n)', '4/n θ^2/12', 'θ²/(12n)'],
    ],
  },
  {
    ask: "Poisson: the MLE's bias and variance, and the sample's Fisher information.",
    problem: letters({ family: 'poisson' }),
    parts: [
      [{ step: 'bias' }, '0', 'λ - λ', 'λ/n'],
      [{ step: 'samplingVariance' }, 'λ/n', 'nλ/n^2', 'λ²/n'],
      [{ step: 'fisherInformation' }, 'n/λ', 'nλ/λ²', '1/λ', 'one-observation'],
    ],
  },
  {
    ask: 'One Poisson count y, under an exponential prior of rate μ.',
    problem: letters({ family: 'poisson', prior: { family: 'gamma', shape: 1, rate: 'μ' } }, { variable: 'y', n: 1 }),
    parts: [
      [posterior, 'Gamma(y + 1, 1 + μ)', 'λ^y e^(-(1+μ)λ)', 'Gamma(y, 1 + μ)', 'exponent-as-parameter'],
      [map, 'y/(1+μ)', 'y - μy/(μ+1)', '(y+1)/(2+μ)'],
    ],
  },
  {
    ask: 'One x from U(0, θ), with θ flat on [0, 1].',
    problem: own({ range: [0, 1], density: '1/θ', support: [0, 'θ'], prior: flat }, { n: 1 }),
    parts: [
      [posterior, '1/(θ |ln x|)', 'p(θ|x) ∝ 1/θ, x ≤ θ ≤ 1', 'U(x, 1)'],
      [{ step: 'posteriorMean' }, '(1-x)/|ln x|', '(x-1)/ln x', '(1+x)/2'],
    ],
  },
  {
    ask: '3 faulty of 8, under the prior 2(1 − θ).',
    problem: {
      kind: 'derivation',
      data: { successes: 3, failures: 5 },
      options: { family: 'bernoulli', prior: { family: 'beta', alpha: 1, beta: 2 } },
    },
    parts: [
      [posterior, 'Beta(4, 7)', '840θ³(1-θ)⁶', 'Beta(3, 6)', 'exponent-as-parameter'],
      [{ step: 'derivative' }, '3/θ - 6/(1-θ)', '(3 - 9p)/(p(1-p))', '3/θ - 5/(1-θ)', 'likelihood-alone'],
      [{ step: 'estimator' }, '1/3', '(k + α - 1)/(n + α + β - 2)', 'k/n', 'mle-against-map'],
    ],
  },
  {
    ask: 'k heads in n under a flat prior: the chance of a head next.',
    problem: letters({ family: 'bernoulli', prior: flat }),
    parts: [[{ step: 'predictive' }, '(k+1)/(n+2)', '1 - (n-k+1)/(n+2)', 'k/n', 'mle-against-map']],
  },
  {
    ask: 'Three categories under Dirichlet(a, b, c).',
    problem: letters({
      family: 'categorical',
      levels: ['r', 'g', 'u'],
      prior: { family: 'dirichlet', alpha: ['a', 'b', 'c'] },
    }),
    parts: [
      [about('posteriorParameter', 'r'), 'a + N_1', 'a + n - N₂ - N₃', 'a + N_1 - 1', 'exponent-as-parameter'],
      [about('posteriorParameter', 'u'), 'c + N_3', 'n3 + c', 'c + N_2'],
      [posterior, 'Dirichlet(a + N_1, b + N_2, c + N_3)', 'Dir(N1+a, N2+b, N3+c)', 'Dir(a, b, c)'],
    ],
  },
  {
    ask: 'A table cθ, (1 − c)θ, 1 − θ, with c in (0, 1) known.',
    problem: own({ range: [0, 1], probabilities: { 1: 'cθ', 2: '(1-c)θ', 3: '1-θ' } }, { letters: { c: [0, 1] } }),
    parts: [[mle, '(N_1 + N_2)/n', '1 - N_3/n', 'N_1/(c n)']],
  },

  // Further questions, in the manner of entrance exams and problem sets.
  {
    ask: 'F(x) = 1 − x^(−β) for x > 1, with β > 1.',
    problem: own({ parameter: 'β', range: [1, null], cdf: '1 - x^(-β)', support: [1, null] }),
    parts: [
      [moments, 'x̄/(x̄-1)', '1 + 1/(xbar-1)', 'x̄/(x̄+1)'],
      [mle, 'n/Σ ln x', 'n/ln(Πx)', 'Σ ln x/n'],
    ],
  },
  {
    ask: 'f = θ²/x³ e^(−θ/x) for x > 0.',
    problem: own({ density: 'θ^2/x^3 e^(-θ/x)', support: [0, null] }),
    parts: [
      [mle, '2n/Σ(1/x)', '2/mean(1/x)', 'n/Σ(1/x)'],
      [moments, 'x̄', 'Σx/n', '2x̄'],
    ],
  },
  {
    ask: 'f = 3x²/θ³ on (0, θ). For which a is a·max x unbiased?',
    problem: own({ density: '3x^2/θ^3', support: [0, 'θ'] }),
    parts: [
      [{ step: 'expectedValue' }, '3nθ/(3n+1)', 'θ/(1 + 1/(3n))', 'nθ/(n+1)'],
      [of('bias', '(3n+1)/(3n) max(x)'), '0', 'θ - θ', 'θ/n'],
    ],
  },
  {
    ask: 'f = 6x(θ − x)/θ³ on (0, θ): the moment estimator and its variance.',
    problem: own({ density: '6x(θ-x)/θ^3', support: [0, 'θ'] }),
    parts: [
      [moments, '2x̄', '2Σx/n', 'x̄'],
      [of('samplingVariance', 'moments'), 'θ²/(5n)', '4/n θ^2/20', 'θ²/(20n)'],
    ],
  },
  {
    ask: 'f = 2e^(−2(x − θ)) for x > θ: the MLE and its mean.',
    problem: own({ density: '2e^(-2(x-θ))', support: ['θ', null] }),
    parts: [
      [mle, 'min x', 'x_(1)', 'x̄ - 1/2'],
      [{ step: 'expectedValue' }, 'θ + 1/(2n)', '(2nθ+1)/(2n)', 'θ + 1/2'],
    ],
  },
  {
    ask: 'F(t) = 1 − e^(−(t/θ)^m), with m known.',
    problem: own({ cdf: '1 - exp(-(t/θ)^m)', support: [0, null] }, { variable: 't', letters: ['m'] }),
    parts: [[mle, '(Σt^m/n)^(1/m)', 'mean(T^m)^(1/m)', 'Σt^m/n']],
  },
  {
    ask: 'U(θ, 1).',
    problem: own({ range: [null, 1], density: '1/(1-θ)', support: ['θ', 1] }),
    parts: [
      [moments, '2x̄ - 1', '2 mean(x) - 1', '2x̄'],
      [mle, 'min x', 'x_(1)', 'max x'],
    ],
  },
  {
    ask: 'Exponential: the bias of the MLE of the rate, and the MLE of P(X > 1).',
    problem: letters({ family: 'exponential' }),
    parts: [
      [{ step: 'bias' }, 'λ/(n-1)', 'nλ/(n-1) - λ', '0'],
      [of('mle', 'e^(-λ)'), 'e^(-1/x̄)', 'exp(-n/Σx)', 'e^(-x̄)'],
    ],
  },
  {
    ask: 'Normal: the mean and variance of the MLE of σ², and the information about σ².',
    problem: letters({ family: 'gaussian' }),
    parts: [
      [about('expectedValue', 'variance'), '(n-1)σ²/n', 'σ^2 - σ^2/n', 'σ²'],
      [about('samplingVariance', 'variance'), '2(n-1)σ⁴/n²', '2σ^4/n - 2σ^4/n^2', '2σ⁴/n'],
      [about('fisherInformation', 'variance'), 'n/(2σ⁴)', '0.5 n/σ^4', '2n/σ²'],
    ],
  },
  {
    ask: 'Geometric under Beta(a, b).',
    problem: letters({ family: 'geometric', prior: { family: 'beta', alpha: 'a', beta: 'b' } }),
    parts: [
      [posterior, 'Beta(a + n, b + Σx - n)', 'p^(a+n-1) (1-p)^(b+Σx-n-1)', 'Beta(a + n, b + Σx)'],
      [{ step: 'posteriorMean' }, '(a+n)/(a+b+Σx)', '(n+a)/(n x̄ + a + b)', '(a+n)/(a+b+n)'],
    ],
  },
  {
    ask: 'f = θx^(θ−1) on (0, 1) under Gamma(a, b).',
    problem: own({ density: 'θ x^(θ-1)', support: [0, 1], prior: { family: 'gamma', shape: 'a', rate: 'b' } }),
    parts: [
      [posterior, 'Gamma(n + a, b - Σ ln x)', 'θ^(n+a-1) e^(-bθ) (Πx)^θ', 'Gamma(n + a, b + Σx)'],
      [{ step: 'posteriorMean' }, '(n+a)/(b - Σ ln x)', '(n+a)/(b + sum ln(1/x))', '(n+a)/b'],
    ],
  },
  {
    ask: 'U(0, θ) under Pareto(a, b).',
    problem: letters({ family: 'uniform', knownMin: 0, prior: { family: 'pareto', shape: 'a', scale: 'b' } }),
    parts: [
      [posterior, 'Pareto(a + n, max(b, max(x)))', 'θ^(-a-n-1)', 'Pareto(a + n, b)'],
      [{ step: 'posteriorMean' }, '(a+n) max(b, max x)/(a+n-1)', 'max(b, x_(n))/(1 - 1/(a+n))', '(a+n) max(x)/(a+n-1)'],
    ],
  },
  {
    ask: 'f = c x (1 − x)^θ on (0, 1).',
    problem: own({ density: 'c x (1-x)^θ', support: [0, 1], normalise: 'c' }),
    parts: [
      [{ step: 'constant' }, '(θ+1)(θ+2)', 'θ² + 3θ + 2', 'θ + 1'],
      [moments, '2/x̄ - 3', '(2 - 3x̄)/x̄', '1/x̄ - 2'],
    ],
  },
  {
    ask: 'P(x) = (x − 1)θ²(1 − θ)^(x − 2) for x = 2, 3, …',
    problem: own({ range: [0, 1], density: '(x-1) θ^2 (1-θ)^(x-2)', support: [2, null], discrete: true }),
    parts: [
      [mle, '2/x̄', '2n/Σx', '1/x̄'],
      [{ step: 'mean' }, '2/θ', '2 + 2(1-θ)/θ', '1/θ'],
    ],
  },
  {
    ask: 'Pareto with both its shape and its scale unknown.',
    problem: letters({
      family: 'custom',
      parameters: { α: [0, null], β: [0, null] },
      density: 'α β^α/x^(α+1)',
      support: ['β', null],
    }),
    parts: [
      [about('mle', 'β'), 'min x', 'x_(1)', 'x̄'],
      [about('mle', 'α'), 'n/Σ ln(x/min(x))', '1/(mean(ln x) - ln(min(x)))', 'n/Σ ln x'],
    ],
  },
  {
    ask: 'U(a, a + b), both unknown.',
    problem: letters({
      family: 'custom',
      parameters: { a: [null, null], b: [0, null] },
      density: '1/b',
      support: ['a', 'a + b'],
    }),
    parts: [[about('mle', 'b'), 'max x - min x', 'x_(n) - x_(1)', 'max x']],
  },
  {
    ask: 'Equal chances on the whole numbers 1 to θ.',
    problem: own({ range: [1, null], density: '1/θ', support: [1, 'θ'], discrete: true, whole: true }),
    parts: [[moments, '2x̄ - 1', '(2Σx - n)/n', '2x̄']],
  },
  {
    ask: 'One x from f = 2x/θ² on (0, θ), under the prior 3θ² on (0, 1).',
    problem: own(
      { range: [0, 1], density: '2x/θ^2', support: [0, 'θ'], prior: { family: 'custom', density: '3θ^2' } },
      { n: 1 },
    ),
    parts: [[posterior, 'U(x, 1)', '1/(1-x)', 'U(0, 1)']],
  },
];
