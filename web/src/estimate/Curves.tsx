import type { Curve } from 'bayeskit';
import { Plot } from '../shared/Plot';
import { decimal, tickText } from '../shared/format';
import { strings } from '../shared/language';
import { colours, names } from './names';
import { Key, extent, parameterChoice } from './parts';
import { type Study, entryOf } from './study';

const t = strings({
  label: [
    (symbol: string) => `Likelihood, prior and posterior of ${symbol}`,
    (symbol: string) => `${symbol} 的似然、先验与后验`,
  ],
  several: [
    'With several parameters, the likelihood is a profile and the densities are marginals. The MAP is the joint peak, so it may lie beside a marginal’s.',
    '有多个参数时，图中画的是轮廓似然和边缘密度。最大后验估计是联合后验的峰，因此可能偏离边缘密度的峰。',
  ],
  stretched: [
    (name: string, factor: string) => `${name} is drawn ${factor} times as high, to be in view.`,
    (name: string, factor: string) => `为便于查看，${name}的高度乘以了 ${factor}。`,
  ],
  scaled: ['The likelihood is scaled to an area of 1.', '似然已缩放为面积等于 1。'],
});

const drawnOf = (curve: Curve) => (['likelihood', 'prior', 'posterior'] as const).filter((series) => curve[series]);

/** A density may rise without bound at an end, which must not flatten the rest. */
const peakOf = (heights: Float64Array) => Math.min(extent(heights)[1], 2 * extent(heights.subarray(3, -3))[1]);

/** The curves share an axis, which follows the posterior. One that would be lost on it gets a scale of its own. */
function onOneAxis(curve: Curve) {
  const reference = peakOf(curve.posterior ?? curve.likelihood) || peakOf(curve.likelihood);
  return drawnOf(curve).map((series) => {
    const ratio = reference / peakOf(curve[series]!);
    // Past this, what is in view is only the far tail of a prior.
    const isLost = (ratio > 15 && ratio < 1e6) || ratio < 1 / 4;
    const factor = isLost ? Number((ratio / 2).toPrecision(1)) : 1;
    return { series, factor, heights: curve[series]!.map((height) => height * factor) };
  });
}

function CurvePlot({ study, curve, height }: { study: Study; curve: Curve; height: number }) {
  const { x, parameter } = curve;
  const symbol = study.symbol(parameter);
  const drawn = onOneAxis(curve);
  const heightsOf = (name: string) => drawn.find(({ series }) => series === name)?.heights;
  const top = 1.05 * Math.max(...drawn.map(({ heights }) => peakOf(heights))) || 1;
  const estimates = (
    [
      ['mle', heightsOf('likelihood')],
      ['map', heightsOf('posterior')],
    ] as const
  ).flatMap(([name, heights]) => {
    const at = entryOf(study.estimate[name], parameter)?.value;
    const index = at === undefined ? -1 : x.findIndex((each) => each >= at);
    if (!heights || index < 0) return [];
    return [{ at, height: Math.min(top, Math.max(heights[index], heights[index - 1] ?? 0)), colour: colours[name] }];
  });
  return (
    <div>
      <Plot
        label={t.label(symbol)}
        height={height}
        options={(plot, width) => ({
          x: { label: symbol, ticks: width / 100, tickFormat: tickText },
          y: { label: names.density, domain: [0, top], ticks: 4, tickFormat: tickText },
          marks: [
            drawn.map(({ series, heights }) => {
              const y = heights.map((each) => Math.min(each, top));
              return [
                plot.areaY(y, { x, fill: colours[series], fillOpacity: series === 'posterior' ? 0.18 : 0.06 }),
                plot.lineY(y, {
                  x,
                  stroke: colours[series],
                  strokeWidth: 2.25,
                  strokeDasharray: series === 'prior' ? '6 5' : undefined,
                }),
              ];
            }),
            plot.ruleY([0], { stroke: 'var(--line-strong)' }),
            estimates.map(({ at, height, colour }) => [
              plot.ruleX([at], { y1: 0, y2: height, stroke: colour, strokeDasharray: '2 3' }),
              plot.dot([[at, height]], { fill: colour, r: 4.5, stroke: 'var(--surface)' }),
            ]),
          ],
        })}
      />
      {drawn.map(
        ({ series, factor }) => factor !== 1 && <p class="hint">{t.stretched(names[series], decimal(factor, 1))}</p>,
      )}
    </div>
  );
}

/** Each parameter's likelihood, prior and posterior, with the MLE and the MAP at their peaks. */
export function Curves({ study }: { study: Study }) {
  const { curves } = study;
  const [parameter, control] = parameterChoice(study, 'curveOf');
  if (curves.length === 0) return null;
  const isMany = curves.length > 2;
  const shown = curves.filter((curve) => !isMany || curve.parameter === parameter);
  return (
    <figure class="stack tight">
      <div class="row spread">
        <Key of={drawnOf(shown[0])} />
        {isMany ? control : <span class="hint">{t.scaled}</span>}
      </div>
      <div class="curves">
        {shown.map((curve) => (
          <CurvePlot study={study} curve={curve} height={shown.length > 1 ? 210 : 250} />
        ))}
      </div>
      {curves.length > 1 && curves[0].posterior && <figcaption class="hint">{t.several}</figcaption>}
    </figure>
  );
}
