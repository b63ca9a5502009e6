import type { DerivationStep, Equation } from 'bayeskit';
import { Tex } from '../../shared/Maths';
import { Segmented } from '../../shared/controls';
import { copy } from '../../shared/files';
import { strings } from '../../shared/language';
import { names } from '../names';
import type { Study } from '../study';
import { setTabs, tabs } from '../work';

const t = strings({
  of: ['Derivation of', '推导对象'],
  copy: ['Copy the formulas as LaTeX', '复制公式（LaTeX）'],
});

const formsOf = ({ symbols, numbers }: Equation) => [...new Set([symbols.latex, numbers.latex])];

/** An equation in symbols and, where that differs, with the sample's numbers. */
export function BothWays({ equation }: { equation: Equation }) {
  return (
    <div class="both-ways">
      {formsOf(equation).map((latex) => (
        <Tex display>{latex}</Tex>
      ))}
    </div>
  );
}

const latexOf = (steps: DerivationStep[]) =>
  steps
    .map(({ title, equations }) =>
      [`% ${title}`, ...equations.flatMap(formsOf).map((latex) => `\\[ ${latex} \\]`)].join('\n'),
    )
    .join('\n\n');

export function DerivationPanel({ study: { estimate } }: { study: Study }) {
  const chosen = tabs().derived === 'map' ? 'map' : 'mle';
  const steps = (chosen === 'map' && estimate.mapDerivation) || estimate.derivation;
  if (steps.length === 0 && !estimate.mapDerivation) return <p class="muted">{names.needsEstimate}</p>;
  return (
    <>
      <div class="row spread">
        {estimate.mapDerivation && (
          <Segmented
            label={t.of}
            value={chosen}
            options={{ mle: names.mle, map: names.map }}
            onChange={(derived) => setTabs({ derived })}
          />
        )}
        <button type="button" class="quiet no-print" onClick={() => void copy(latexOf(steps))}>
          {t.copy}
        </button>
      </div>
      <ol class="derivation-steps">
        {steps.map(({ title, explanation, equations }) => (
          <li>
            <h3>{title}</h3>
            <p class="hint">{explanation}</p>
            {equations.map((equation) => (
              <BothWays equation={equation} />
            ))}
          </li>
        ))}
      </ol>
    </>
  );
}
