// Questions in the style of course exams. Each answer was derived by hand, as its comment shows. A part is the step,
// a right answer in two forms, and a plausible wrong one with its cause where the checker should name it.
const custom = (options) => ({ family: 'custom', parameter: 'θ', range: [0, null], ...options });
const estimate = (data, options) => ({ kind: 'estimate', data, options: custom(options) });
const letters = (options, more) => ({ kind: 'letters', options, ...more });
const given = (priors, likelihoods, more) => ({ kind: 'given', priors, likelihoods, ...more });
const normal = (mean, variance) => ({ family: 'gaussian', mean, variance });

const powerLaw = { density: 'θ x^(θ-1)', support: [0, 1] };
const laplace = { density: 'exp(-|x - θ|)/2', range: [null, null] };
const shifted = { density: 'e^(-(x - θ))', support: ['θ', null], range: [null, null] };
const zeroToTheta = { density: '1/θ', support: [0, 'θ'] };
const rayleigh = { density: 'x/θ exp(-x^2/(2θ))', support: [0, null] };

export const questions = [
  {
    ask: '30% of mail is spam. 80% of spam has a link, and 10% of the rest. A mail has a link: is it spam?',
    problem: given(
      { spam: 0.3, ham: 0.7 },
      { link: { spam: { yes: 0.8 }, ham: { yes: 0.1 } } },
      { query: { link: 'yes' } },
    ),
    // 0.24 / (0.24 + 0.07)
    parts: [[{ step: 'posterior', class: 'spam' }, '24/31', '77.4%', '0.24', 'score-as-posterior']],
  },
  {
    ask: '1% of parts are faulty. A gauge flags 95% of those and 5% of the others. A part is not flagged.',
    problem: given(
      { faulty: '1%' },
      { flag: { faulty: { yes: '95%' }, sound: { yes: '5%' } } },
      { query: { flag: 'no' } },
    ),
    // 0.0005 / (0.0005 + 0.9405)
    parts: [[{ step: 'posterior', class: 'faulty' }, '1/1882', '5.3e-4', '0.05']],
  },
  {
    ask: 'Three mills make 1/2, 1/3 and 1/6 of the bolts, of which 1%, 3% and 6% are bent. Which made a bent one?',
    problem: given(
      { A: '1/2', B: '1/3', C: '1/6' },
      { bent: { A: '1%', B: '3%', C: '6%' } },
      { query: { bent: true } },
    ),
    // 0.005 + 0.01 + 0.01
    parts: [
      [{ step: 'evidence' }, '1/40', '0.025', '0.10', 'evidence-without-priors'],
      [{ step: 'posterior', class: 'C' }, '2/5', '40%', '0.6'],
    ],
  },
  {
    ask: 'A quarter of fruit are pears. At this weight the densities are 1.2 for pears and 0.3 for apples, and 1/2 and 1/5 are green.',
    problem: given(
      { pear: '1/4', apple: '3/4' },
      { weight: { pear: 1.2, apple: 0.3 }, colour: { pear: { green: '1/2' }, apple: { green: '1/5' } } },
      { query: { weight: 0.18, colour: 'green' } },
    ),
    // 1/4 · 1.2 · 1/2
    parts: [[{ step: 'score', class: 'pear' }, '3/20', '0.25 × 1.2 × 0.5', '0.6', 'prior-left-out']],
  },
  {
    ask: 'A patient is ill with probability 0.2. A miss costs 6 and a false alarm 1. What should be decided?',
    problem: given(
      { ill: 0.2, well: 0.8 },
      { cough: { ill: { yes: 0.5 }, well: { yes: 0.5 } } },
      { query: { cough: 'yes' }, loss: { ill: { well: 1 }, well: { ill: 6 } } },
    ),
    // 6 · 0.2 against 1 · 0.8
    parts: [
      [{ step: 'risk', class: 'well' }, '6/5', '6 * 0.2', '4.8'],
      [{ step: 'decision' }, 'ill', ' ILL ', 'well'],
    ],
  },
  {
    ask: 'A signal is N(0, 1) under A and uniform on [−2, 2] under B, which are equally likely. It reads 1.',
    problem: given(
      { A: 0.5 },
      { x: { A: normal(0, 1), B: { family: 'uniform', min: -2, max: 2 } } },
      { query: { x: 1 } },
    ),
    // φ(1) = 0.24197 against 1/4. They cross where x² = ln(8/π), and B also stops at ±2.
    parts: [
      [{ step: 'posterior', class: 'B' }, '0.5082', '0.25/(0.25 + exp(-1/2)/sqrt(2π))', '0.4918'],
      [{ step: 'boundary', value: 3 }, '0.967', 'sqrt(ln(8/π))', '0.935'],
    ],
  },
  {
    ask: 'Lengths are N(2, 1) for 80% of fish and N(6, 1) for the rest. Where is the best threshold?',
    problem: given({ small: 0.8 }, { length: { small: normal(2, 1), large: normal(6, 1) } }),
    // 4x − 16 = ln 4
    parts: [[{ step: 'boundary' }, '4 + ln(4)/4', '4.35', '4', 'prior-left-out']],
  },
  {
    ask: 'Class A (2/3) shows red, green, blue with 1/2, 1/3, 1/6, and class B with 1/10, 3/10, 6/10. What is the least error rate?',
    problem: given(
      { A: '2/3' },
      { colour: { A: { red: '1/2', green: '1/3', blue: '1/6' }, B: { red: 0.1, green: 0.3, blue: 0.6 } } },
    ),
    // B is decided on blue alone: 2/3 · 1/6 + 1/3 · 4/10
    parts: [[{ step: 'errorRate' }, '11/45', '0.244', '17/30', 'errors-without-priors']],
  },
  {
    ask: 'A spinner shows a, b, c with probabilities θ, 2θ, 1 − 3θ. They came up 1, 2 and 3 times.',
    problem: estimate(
      { counts: { a: 1, b: 2, c: 3 } },
      { range: [0, '1/3'], probabilities: { a: 'θ', b: '2θ', c: '1-3θ' } },
    ),
    // 3/θ = 9/(1 − 3θ)
    parts: [[{ step: 'mle' }, '1/6', '0.167', '1/3']],
  },
  {
    ask: 'X is 0, 1, 2, 3 with probabilities θ², 2θ(1 − θ), θ², 1 − 2θ. Estimate θ both ways from 0, 1, 1, 2, 3, 3, 3, 3.',
    problem: estimate([0, 1, 1, 2, 3, 3, 3, 3], {
      range: [0, 0.5],
      probabilities: { 0: 'θ^2', 1: '2θ(1-θ)', 2: 'θ^2', 3: '1-2θ' },
    }),
    // 12θ² − 14θ + 3 = 0, and 3 − 4θ = 2
    parts: [
      [{ step: 'mle' }, '(7 - sqrt(13))/12', '0.283', '(7 + sqrt(13))/12'],
      [{ step: 'moments' }, '1/4', '0.25', '0.5'],
    ],
  },
  {
    ask: 'Shares of 0.5, 0.25 and 0.5 have the density θx^(θ−1). Find the MLE, and the MAP under the prior θe^(−θ).',
    problem: estimate([0.5, 0.25, 0.5], { ...powerLaw, prior: { family: 'custom', density: 'θ e^(-θ)' } }),
    // Σ ln x = −4 ln 2
    parts: [
      [{ step: 'mle' }, '3/(4 ln 2)', '1.08', '-1.08'],
      [{ step: 'map' }, '4/(1 + ln 16)', '1.06', '1.082', 'mle-against-map'],
    ],
  },
  {
    ask: 'Incomes of 4, 8 and 16 are Pareto from 2.',
    problem: estimate([4, 8, 16], { density: 'θ 2^θ / x^(θ+1)', support: [2, null] }),
    // 3 / Σ ln(x/2), and 2θ/(θ − 1) = 28/3
    parts: [
      [{ step: 'mle' }, '1/(2 ln 2)', '0.7213', '1/(3 ln 2)'],
      [{ step: 'moments' }, '14/11', '1.27', '28/25'],
    ],
  },
  {
    ask: 'Wind speeds of 1, 2 and 3 are Rayleigh, with the density (x/θ) exp(−x²/2θ).',
    problem: estimate([1, 2, 3], rayleigh),
    // Σx²/2n
    parts: [[{ step: 'mle' }, '7/3', '14/6', '14/3']],
  },
  {
    ask: 'Readings of 1, 2.5 and 7 have Laplace errors about θ.',
    problem: estimate([1, 2.5, 7], laplace),
    // the median
    parts: [[{ step: 'mle' }, '5/2', '2.5', '3.5']],
  },
  {
    ask: 'The same with 1, 2, 4 and 9, where any value between the middle two will do.',
    problem: estimate([1, 2, 4, 9], laplace),
    parts: [[{ step: 'mle' }, '3', '2.2', '4.5']],
  },
  {
    ask: 'No bulb fails before time θ, and after it they fail at rate 1. Three failed at 3, 2.5 and 6.5.',
    problem: estimate([3, 2.5, 6.5], shifted),
    // min x, and θ + 1 = 4
    parts: [
      [{ step: 'mle' }, '2.5', '5/2', '3'],
      [{ step: 'moments' }, '3', '12/3 - 1', '4'],
    ],
  },
  {
    ask: 'Waits of 1, 2 and 5 minutes are uniform on [0, θ].',
    problem: estimate([1, 2, 5], zeroToTheta),
    parts: [
      [{ step: 'mle' }, '5', '5.0', '16/3'],
      [{ step: 'moments' }, '16/3', '5.33', '8/3'],
    ],
  },
  {
    ask: 'The second hit came on shots 2, 3 and 7 in three rounds. Estimate the chance of a hit.',
    problem: estimate([2, 3, 7], {
      density: '(x-1) θ^2 (1-θ)^(x-2)',
      support: [2, null],
      discrete: true,
      range: [0, 1],
    }),
    // 6 hits in 12 shots
    parts: [[{ step: 'mle' }, '1/2', '50%', '1/4']],
  },
  {
    ask: 'k heads in n tosses, under Beta(a, b).',
    problem: letters({ family: 'bernoulli', prior: { family: 'beta', alpha: 'a', beta: 'b' } }),
    parts: [
      [{ step: 'map' }, '(k+a-1)/(n+a+b-2)', '1 - (n-k+b-1)/(n+a+b-2)', 'k/n', 'mle-against-map'],
      [{ step: 'posteriorMean' }, '(k+a)/(n+a+b)', '(n xbar + a)/(a + b + n)', '(k+b)/(n+a+b)'],
    ],
  },
  {
    ask: 'x₁ … xₙ are N(μ, σ²) with σ known, and μ has the prior N(m, τ²).',
    problem: letters({
      family: 'gaussian',
      knownVariance: 'σ^2',
      prior: { family: 'normal', mean: 'm', variance: 'τ^2' },
    }),
    parts: [
      [
        { step: 'map' },
        '(τ² Σx + σ² m)/(nτ² + σ²)',
        '(sum(x)/sigma^2 + m/tau^2)/(n/sigma^2 + 1/tau^2)',
        '(τ² x̄ + σ² m)/(τ² + σ²)',
      ],
    ],
  },
  {
    ask: 'x₁ … xₙ are normal. Estimate the variance.',
    problem: letters({ family: 'gaussian' }),
    parts: [[{ step: 'mle', parameter: 'variance' }, 'Σ(x - x̄)²/n', 'sum(x^2)/n - xbar^2', 'Σx²/n']],
  },
  {
    ask: 'x₁ … xₙ are exponential, and the rate has the prior Gamma(α, β).',
    problem: letters({ family: 'exponential', prior: { family: 'gamma', shape: 'α', rate: 'β' } }),
    parts: [
      [{ step: 'mle' }, '1/x̄', 'n / sum x', 'x̄', 'rate-against-mean'],
      [{ step: 'map' }, '(n+α-1)/(Σx+β)', '\\frac{n+\\alpha-1}{\\beta+n\\bar{x}}', '(Σx+α-1)/(n+β)'],
    ],
  },
  {
    ask: 'x₁ … xₙ have the density θx^(θ−1) on (0, 1).',
    problem: letters(custom(powerLaw)),
    parts: [
      [{ step: 'mle' }, '-n/Σ ln x', 'n / sum ln(1/x)', 'n/Σ ln x'],
      [{ step: 'moments' }, 'x̄/(1-x̄)', 'Σx/(n-Σx)', 'x̄/(1+x̄)'],
    ],
  },
  {
    ask: 'x₁ … xₙ are Pareto from a known c.',
    problem: letters(custom({ density: 'θ c^θ / x^(θ+1)', support: ['c', null] }), { letters: ['c'] }),
    parts: [[{ step: 'mle' }, 'n/Σ ln(x/c)', 'n/(sum ln x - n ln c)', 'n/Σ ln x']],
  },
  {
    ask: 'x₁ … xₙ are Rayleigh with scale σ.',
    problem: letters(custom({ parameter: 'σ', density: 'x/σ^2 exp(-x^2/(2σ^2))', support: [0, null] })),
    parts: [[{ step: 'mle' }, 'sqrt(Σx²/(2n))', '(mean(x^2)/2)^(1/2)', 'Σx²/(2n)']],
  },
  {
    ask: 'x₁ … xₙ are Laplace about 0, with scale θ.',
    problem: letters(custom({ density: 'exp(-|x|/θ)/(2θ)' })),
    parts: [[{ step: 'mle' }, 'Σ|x|/n', 'mean(abs(x))', '|x̄|']],
  },
  {
    ask: 'x₁ … xₙ are exponential, shifted by θ.',
    problem: letters(custom(shifted)),
    parts: [[{ step: 'mle' }, 'min x', 'x_(1)', 'x̄ - 1', 'moments-against-mle']],
  },
  {
    ask: 'x₁ … xₙ are uniform on [0, θ].',
    problem: letters(custom(zeroToTheta)),
    parts: [
      [{ step: 'mle' }, 'max(x)', 'x_(n)', '(n+1)/n * max(x)'],
      [{ step: 'moments' }, '2x̄', '2/n * sum x', 'x̄'],
    ],
  },
  {
    ask: 'Genotypes have the probabilities θ², 2θ(1 − θ), (1 − θ)², and are seen N₁, N₂, N₃ times.',
    problem: letters(custom({ range: [0, 1], probabilities: { AA: 'θ^2', Aa: '2θ(1-θ)', aa: '(1-θ)^2' } })),
    parts: [[{ step: 'mle' }, '(2N_1 + N_2)/(2n)', '1 - (n2 + 2 n3)/(2n)', 'sqrt(N_1/n)']],
  },
];
