import { useState } from 'preact/hooks';
import { JobStatus } from '../shared/JobStatus';
import { engine } from '../shared/bayes';
import { useJob } from '../shared/job';
import { strings } from '../shared/language';
import { Heading } from './Heading';
import { Printout } from './Printout';
import { Exercise } from './exercise/Exercise';
import { NO_ATTEMPT } from './exercise/attempt';
import { useHost } from './exercise/host';
import { solve } from './exercise/open';
import { Chooser } from './problems/Chooser';
import { Editor } from './problems/Editor';
import { type Source, problemOf } from './problems/source';
import { generated, themes } from './problems/starters';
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
});

function open(source: Source, title: string) {
  work.open(newState('practice', { source, isEditing: source.kind !== 'generated' }), title, { example: true });
}

export function Practice() {
  const host = useHost();
  const { source, isEditing, names, attempts } = work.state.value;
  const [showing, show] = useState<'chooser' | 'printout' | null>(null);
  const namesIn = names ?? host.language;
  const load = async () => solve(host, await problemOf(source, namesIn));
  const job = useJob(engine, load, [source, namesIn, host.language]);
  const title = source.kind === 'generated' ? themes[source.theme].text.title : t.own;
  if (showing === 'printout')
    return <Printout title={title} open={async () => [await load()]} offersSolution onClose={() => show(null)} />;

  const isOwn = source.kind !== 'generated';
  const editor = isOwn && (isEditing || job.error) && (
    <Editor source={source} error={job.error} onChange={(source) => work.update({ source, isEditing: true })} />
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
      <Exercise
        solved={job.result}
        isOutdated={!!job.error || job.cancelled}
        action={action}
        editor={editor}
        help="full"
        attempt={attempts[0] ?? NO_ATTEMPT}
        onChange={(attempt) => work.update({ attempts: [attempt], names: namesIn })}
      />
      {showing === 'chooser' && <Chooser title={t.choose} onChoose={open} onClose={() => show(null)} />}
    </div>
  );
}
