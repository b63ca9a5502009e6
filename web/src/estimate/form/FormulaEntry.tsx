import { useRef } from 'preact/hooks';
import { Entry, type EntryProps } from '../../shared/Entry';
import { MathKeys, formulaKeys } from '../../shared/MathKeys';
import { strings } from '../../shared/language';

const t = strings({ keys: ['Mathematical keys', '数学符号键'] });

interface FormulaEntryProps extends EntryProps {
  /** The parameters' names. */
  letters: string;
  /** A density is of one value, so only an estimator has a sum or a mean. */
  ofSample?: boolean;
}

/** A box for a formula, with keys for a phone. */
export function FormulaEntry({ letters, ofSample, ...entry }: FormulaEntryProps) {
  const box = useRef<HTMLInputElement>(null);
  const keys = formulaKeys(letters).filter(([face]) => ofSample || (face !== 'Σ' && face !== 'x̄'));
  return (
    <>
      <Entry {...entry} box={box} />
      <MathKeys label={t.keys} box={box} keys={keys} />
    </>
  );
}
