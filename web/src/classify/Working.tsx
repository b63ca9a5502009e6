import type { Counted, Explanation, Factor, Quantity } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { Decimal, Fraction, Num, Tex, showsExactly } from '../shared/Maths';
import { Scroller } from '../shared/controls';
import { count, decimal } from '../shared/format';
import { strings } from '../shared/language';
import { ClassName, type ShownClass, shownClasses } from './Verdict';
import type { Pointed } from './engine/solution';
import { CountedFigure, FactorFigure, Parameters } from './figures';
import { point, pointed } from './highlight';
import { eventOf } from './names';
import { setTabs, tabs } from './work';
import './working.css';

const t = strings({
  estimate: ['Estimate', '估计'],
  score: ['Score', '打分'],
  normalise: ['Normalise', '归一化'],
  estimateAbout: ['the prior, and each likelihood', '先验与各项似然'],
  scoreAbout: ['multiply them', '先验乘以似然'],
  normaliseAbout: ['divide by the sum', '除以总和，得到后验'],
  class: ['Class', '类别'],
  weight: [(weight: string) => `weight ${weight}`, (weight: string) => `权重 ${weight}`],
  all: [(n: number) => `Show all ${count(n)} factors`, (n: number) => `显示全部 ${count(n)} 项似然`],
  fewer: ['Show fewer', '收起'],
  top: [
    (n: number) => `The highest scoring of ${count(n)} classes.`,
    (n: number) => `共 ${count(n)} 个类别，仅显示得分最高的几个。`,
  ],
  invitation: ['Point at a number to see the rows that it counts.', '指向任一数字，即可看到它统计了哪些行。'],
  noPosterior: ['Every score is zero, so there is nothing to divide by.', '所有得分都为零，无法归一化。'],
  ofRows: [
    (n: string, of: string, label: string) => `Class ${label} has ${n} of the ${of} rows.`,
    (n: string, of: string, label: string) => `${of} 行中有 ${n} 行属于类别“${label}”。`,
  ],
  ofClass: [
    (n: string, of: string, label: string, event: string) => `${event} in ${n} of the ${of} rows of class ${label}.`,
    (n: string, of: string, label: string, event: string) => `类别“${label}”的 ${of} 行中，有 ${n} 行 ${event}。`,
  ],
  ofWords: [
    (n: string, of: string, label: string, word: string) =>
      `For class ${label}, the count of ${word} is ${n} out of ${of}.`,
    (n: string, of: string, label: string, word: string) => `对类别“${label}”，${word}的计数为 ${n}，总数为 ${of}。`,
  ],
  density: [
    (of: string, label: string) => `From the distribution fitted to the ${of} rows of class ${label}.`,
    (of: string, label: string) => `由类别“${label}”的 ${of} 行拟合出的分布给出。`,
  ],
});

const FACTORS_AT_FIRST = 10;
const MOST_FACTORS = 1000;

function describe({ label, factor }: Pointed, prior: Counted): string {
  const { count: counted, total } = factor ?? prior;
  if (total === undefined || factor?.level === null) return '';
  if (counted === undefined) return t.density(decimal(total), String(label));
  const terms = [decimal(counted), decimal(total), String(label)] as const;
  if (!factor) return t.ofRows(...terms);
  return (factor.family === 'text' ? t.ofWords : t.ofClass)(...terms, eventOf(factor, true));
}

function Step(props: { number: number; name: string; about: string; children: ComponentChildren }) {
  return (
    <div class="stack tight step" role="group" aria-label={props.name}>
      <h3>
        <span class="step-number">{props.number}</span> {props.name} <span class="hint aside">{props.about}</span>
      </h3>
      {props.children}
    </div>
  );
}

/** The props that make a number light up its rows. `at` is a position among the factors, or −1 for the prior. */
function pointable({ label, factors }: ShownClass, at: number) {
  const factor = factors[at] as Factor | undefined;
  const isPointed = pointed.value?.label === label && pointed.value.at === at;
  const [show, hide] = [() => point({ label, at, factor }), () => point(null)];
  return {
    class: `factor${isPointed ? ' pointed' : ''}${factor?.log === -Infinity ? ' zero' : ''}`,
    onMouseEnter: show,
    onMouseLeave: hide,
    onFocus: show,
    onBlur: hide,
    onClick: show,
  };
}

/** The power to which the score raises a factor, after tuning or calibration. */
function Weight({ of: { weight = 1 } }: { of: Counted }) {
  return weight === 1 ? null : <span class="hint weight">{t.weight(decimal(weight, 3))}</span>;
}

function Estimates({ classes, limit }: { classes: ShownClass[]; limit: number }) {
  return (
    <Scroller label={t.estimateAbout}>
      <table class="estimates">
        <thead>
          <tr>
            <th class="hint">
              {t.class} <var>c</var>
            </th>
            {classes.map((working) => (
              <th scope="col">
                <ClassName of={working} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody class="maths">
          <tr>
            <th scope="row">
              <var>P</var>(<var>c</var>)
              <Weight of={classes[0].prior} />
            </th>
            {classes.map((working) => (
              <td>
                <button type="button" {...pointable(working, -1)}>
                  <CountedFigure of={working.prior} />
                </button>
              </td>
            ))}
          </tr>
          {classes[0].factors.slice(0, limit).map((heading, at) => (
            <tr>
              <th scope="row">
                <div class="event">
                  <var>{heading.parameters ? 'p' : 'P'}</var>({eventOf(heading)}
                  <span class="given">
                    &nbsp;|&nbsp;<var>c</var>)
                  </span>
                </div>
                <Weight of={heading} />
              </th>
              {classes.map((working) => {
                const factor = working.factors[at];
                return (
                  <td>
                    <button type="button" {...pointable(working, at)}>
                      <CountedFigure of={factor.base ? { ...factor, log: undefined, ...factor.base } : factor} />
                      {factor.parameters && <Parameters of={factor.parameters} />}
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Equations({ classes, children }: { classes: ShownClass[]; children: (of: ShownClass) => ComponentChildren }) {
  return (
    <dl class="equations">
      {classes.map((working) => (
        <div>
          <dt>
            <ClassName of={working} />
          </dt>
          <dd class="maths">{children(working)}</dd>
        </div>
      ))}
    </dl>
  );
}

function Result({ of }: { of: Quantity & { log?: number } }) {
  const isRound = Number(decimal(of.value)) === of.value && of.exact !== null && of.exact.length < 12;
  return (
    <>
      {' '}
      <span>
        {' '}
        {showsExactly(of) || isRound ? '= ' : '≈ '}
        <span class="result">
          <Num of={of} />
        </span>
      </span>
      {showsExactly(of) && of.exact!.includes('/') && (
        <span class="muted">
          {isRound ? ' = ' : ' ≈ '}
          <Decimal value={of.value} />
        </span>
      )}
    </>
  );
}

export function Working({ explanation, pointsAtRows }: { explanation: Explanation; pointsAtRows: boolean }) {
  const expanded = tabs().showsAllFactors;
  const classes = shownClasses(explanation);
  const factors = classes[0].factors.length;
  const limit = expanded ? MOST_FACTORS : FACTORS_AT_FIRST;
  const pointedClass = classes.find(({ label }) => label === pointed.value?.label);
  const sum =
    explanation.classes.length === 2 && classes.every(({ score }) => showsExactly(score)) ? (
      <>
        <Num of={classes[0].score} /> + <Num of={classes[1].score} />
      </>
    ) : (
      <Num of={explanation.evidence} />
    );
  return (
    <div class={classes.length > 2 || factors > 5 ? 'steps long' : 'steps'}>
      <Step number={1} name={t.estimate} about={t.estimateAbout}>
        <Estimates classes={classes} limit={limit} />
        {factors > FACTORS_AT_FIRST && (
          <button
            type="button"
            class="quiet alone"
            aria-expanded={expanded}
            onClick={() => setTabs({ showsAllFactors: !expanded })}
          >
            {expanded ? t.fewer : t.all(Math.min(factors, MOST_FACTORS))}
          </button>
        )}
        {classes.length < explanation.classes.length && <p class="hint">{t.top(explanation.classes.length)}</p>}
        <p class="hint caption no-print" aria-live="polite">
          {pointedClass ? describe(pointed.value!, pointedClass.prior) : pointsAtRows && t.invitation}
        </p>
      </Step>
      <div class="stack">
        <Step number={2} name={t.score} about={t.scoreAbout}>
          <Equations classes={classes}>
            {(working) => (
              <>
                {[working.prior, ...working.factors.slice(0, limit)].map((figure, at) => (
                  <span>
                    {at > 0 && ' × '}
                    <span {...pointable(working, at - 1)}>
                      <FactorFigure of={figure} />
                    </span>
                  </span>
                ))}
                {factors > limit && <span> × ⋯ </span>} <Result of={working.score} />
              </>
            )}
          </Equations>
        </Step>
        <Step number={3} name={t.normalise} about={t.normaliseAbout}>
          {classes[0].posterior ? (
            <Equations classes={classes}>
              {({ score, posterior }) => (
                <>
                  <Fraction over={<Num of={score} />} under={sum} /> <Result of={posterior!} />
                </>
              )}
            </Equations>
          ) : (
            <p class="hint">{t.noPosterior}</p>
          )}
        </Step>
      </div>
    </div>
  );
}

export function Rule({ explanation: { classes } }: { explanation: Explanation }) {
  const isWeighted = [classes[0].prior, ...classes[0].factors].some(({ weight = 1 }) => weight !== 1);
  const [prior, factor] = isWeighted ? ['^{w_0}', '^{w_m}'] : ['', ''];
  return <Tex>{String.raw`P(c \mid x) \propto P(c)${prior} \prod_m P(x_m \mid c)${factor}`}</Tex>;
}
