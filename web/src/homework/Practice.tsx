import type { Problem } from 'bayeskit';
import { useState } from 'preact/hooks';
import { JobStatus } from '../shared/JobStatus';
import { engine } from '../shared/bayes';
import { Callout } from '../shared/controls';
import { useJob } from '../shared/job';
import { strings } from '../shared/language';
import { Conventions } from './Conventions';
import { Heading } from './Heading';
import { Printout } from './Printout';
import { Exercise } from './exercise/Exercise';
import { NO_ATTEMPT } from './exercise/attempt';
import { useHost } from './exercise/host';
import { solve, withLeadingLines } from './exercise/open';
import { Chooser } from './problems/Chooser';
import { Editor } from './problems/Editor';
import { type Source, problemOf } from './problems/source';
import { generated } from './problems/starters';
import { themes } from './problems/themes';
import { newState, work } from './work';

const t = strings({
  about: [
    'Fill in any steps you like. The checker says what is right, and where a slip came from.',
    '可以只填部分步骤。批改会指出哪些步骤正确，以及错误从何而来。',
  ],
  own: ['Your own problem', '自己的题目'],
  choose: ['New problem', '新题目'],
  another: ['Another like this', '再来一道'],
  print: ['Print…', '打印…'],
  edit: ['Edit', '编辑'],
  done: ['Done', '完成'],
  adopted: ['This problem now follows your book.', '本题已改用书上的约定。'],
  restore: ['Go back to the question’s own', '恢复题目原来的约定'],
});

function open(source: Source, title: string, wording = '') {
  work.open(newState('practice', { source, wording, isEditing: source.kind !== 'generated' && !wording }), title, {
    example: true,
  });
}

export function Practice() {
  const host = useHost();
  const { source, wording, isEditing, names, adopted, attempts } = work.state.value;
  const [showing, show] = useState<'chooser' | 'printout' | null>(null);
  const namesIn = names ?? host.language;
  async function load() {
    const problem = await problemOf(source, namesIn);
    const solved = await solve(host, adopted ? ({ ...problem, options: adopted.options } as Problem) : problem);
    // The lines that lead to the answer are there to practise too.
    return { ...solved, prompts: withLeadingLines(solved), ...(wording && { wording, text: '' }) };
  }
  const job = useJob(engine, load, [source, wording, adopted, namesIn, host.language]);
  const title = source.kind === 'generated' ? themes[source.theme].text.title : wording ? work.title.value : t.own;
  if (showing === 'printout') {
    const answered = async () => [{ ...(await load()), answers: attempts.at(0)?.answers }];
    return <Printout title={title} open={answered} offersSolution onClose={() => show(null)} />;
  }

  const isOwn = source.kind !== 'generated';
  const editor = isOwn && (isEditing || job.error) && (
    <Editor
      source={source}
      error={job.error}
      onChange={(source) => work.update({ source, isEditing: true, wording: '', adopted: null })}
    />
  );
  const action = isOwn ? (
    <button
      type="button"
      class="no-print"
      disabled={!!job.error}
      onClick={() => work.update({ isEditing: !isEditing })}
    >
      {editor ? t.done : t.edit}
    </button>
  ) : (
    <button type="button" class="quiet no-print" onClick={() => open(generated(source.theme), title)}>
      {t.another}
    </button>
  );
  return (
    <div class="stack practice">
      <Heading title={title} about={t.about}>
        <button type="button" class="primary" onClick={() => show('chooser')}>
          {t.choose}
        </button>
        <button type="button" disabled={!!job.error} onClick={() => show('printout')}>
          {t.print}
        </button>
      </Heading>
      {!(editor && job.error) && <JobStatus job={job} />}
      {adopted && (
        <Callout
          action={
            <button type="button" onClick={() => work.update({ adopted: null })}>
              {t.restore}
            </button>
          }
        >
          {t.adopted} {adopted.message}
        </Callout>
      )}
      <Exercise
        solved={job.result}
        isOutdated={!!job.error || job.cancelled}
        action={action}
        editor={editor}
        help="full"
        attempt={attempts[0] ?? NO_ATTEMPT}
        onChange={(attempt) => work.update({ attempts: [attempt], names: namesIn })}
      />
      {job.result && !job.error && (
        <Conventions
          solved={job.result}
          onAdopt={({ message, options }) => work.update({ adopted: { message, options }, names: namesIn })}
        />
      )}
      {showing === 'chooser' && <Chooser title={t.choose} onChoose={open} onClose={() => show(null)} />}
    </div>
  );
}
