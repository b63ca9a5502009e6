import type { ConventionMatch } from 'bayeskit';
import { Entry } from '../shared/Entry';
import { Callout, Disclosure, Select } from '../shared/controls';
import { strings } from '../shared/language';
import { useHost, useResult } from './exercise/host';
import type { Solved } from './exercise/open';
import { work } from './work';

const t = strings({
  why: ['Why does my book say something else?', '为什么书上的答案不一样？'],
  step: ['Which figure?', '哪个量？'],
  figure: ['The book’s figure', '书上的数值'],
  none: [
    'No course’s conventions that bayeskit knows give this figure. Compare the table and the question with the book’s, and try a figure from earlier in its working.',
    '已知的各种约定都得不出这个数。请核对表格和题目是否与书上一致，或改用书中更靠前的中间结果再试。',
  ],
  adopt: ['Use these conventions', '采用这套约定'],
  asIn: ['As in:', '见于：'],
});

interface ConventionsProps {
  solved: Solved;
  onAdopt: (match: ConventionMatch) => void;
}

/** Takes a figure from a book, and names the conventions that give it. */
export function Conventions({ solved: { problem, prompts }, onAdopt }: ConventionsProps) {
  const { ask, language } = useHost();
  const { book } = work.state.value;
  const { key, figure } = book;
  const set = (change: Partial<typeof book>) => work.look({ book: { ...book, ...change } });
  const numbers = prompts.filter(({ input }) => input === 'number');
  const prompt = numbers.find((each) => each.key === key) ?? numbers.at(-1);
  const { result: matches, error } = useResult(
    async () =>
      prompt && figure.trim() ? ask('findConventions', problem, { ...prompt, answer: figure }, { language }) : null,
    [problem, prompt, figure],
  );
  if (!prompt) return null;
  return (
    <div class="card no-print">
      <Disclosure summary={t.why} needed={figure !== ''}>
        <div class="stack tight">
          <div class="row fields">
            <Select
              label={t.step}
              value={prompt.key}
              options={Object.fromEntries(numbers.map((each) => [each.key, each.title]))}
              onChange={(key) => set({ key })}
            />
            <Entry label={t.figure} value={figure} error={error?.message} onInput={(figure) => set({ figure })} />
          </div>
          <div class="stack tight" aria-live="polite">
            {!error && matches?.length === 0 && <Callout tone="warn">{t.none}</Callout>}
            {!error &&
              matches?.map((match) => (
                <Callout
                  action={
                    match.causes.length > 0 && (
                      <button type="button" onClick={() => onAdopt(match)}>
                        {t.adopt}
                      </button>
                    )
                  }
                >
                  {match.message} {match.presets.length > 0 && `${t.asIn} ${match.presets.join(', ')}`}
                </Callout>
              ))}
          </div>
        </div>
      </Disclosure>
    </div>
  );
}
