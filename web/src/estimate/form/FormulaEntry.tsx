import { useRef } from 'preact/hooks';
import { Entry, type EntryProps } from '../../shared/Entry';
import { MathKeys, formulaKeys } from '../../shared/MathKeys';
import { strings } from '../../shared/language';

const t = strings({ keys: ['Mathematical keys', '数学符号键'] });

/** A box for a density, with keys for a phone. `letters` holds the parameters' names. */
export function FormulaEntry({ letters, ...entry }: EntryProps & { letters: string }) {
  const box = useRef<HTMLInputElement>(null);
  // A density is of one value, so it has no sum or mean.
  const keys = formulaKeys(letters).filter(([face]) => face !== 'Σ' && face !== 'x̄');
  return (
    <>
      <Entry {...entry} box={box} />
      <MathKeys label={t.keys} box={box} keys={keys} />
    </>
  );
}
