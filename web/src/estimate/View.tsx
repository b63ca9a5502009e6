import { useState } from 'preact/hooks';
import { Choices } from '../shared/Choices';
import { JobStatus, staleAfter } from '../shared/JobStatus';
import { NumberStyleSwitch } from '../shared/Maths';
import { engine } from '../shared/bayes';
import { Callout, Dialog, Notes } from '../shared/controls';
import { count } from '../shared/format';
import { useJob } from '../shared/job';
import { language, strings } from '../shared/language';
import { Curves } from './Curves';
import { Estimates, Hypotheses } from './Estimates';
import './estimate.css';
import { type ExampleName, examples } from './examples';
import { FormFields, isAtField } from './form/FormFields';
import { modelNames } from './form/catalogue';
import type { Form } from './form/form';
import { Panels } from './panels/Panels';
import { studyOf } from './study';
import { stateOf, work } from './work';

export { work };

const t = strings({
  examples: ['Examples', '示例'],
  about: [
    'Enter data or draw a sample, choose a prior, and see what each estimator makes of them.',
    '输入数据或随机抽样，选择先验，比较各种估计方法的结果。',
  ],
  result: ['Estimates', '估计结果'],
  inputs: ['Distribution, data and prior', '分布、数据与先验'],
  seeField: ['One of the fields has a problem, which is marked there.', '有一项输入存在问题，已在该处标出。'],
});

function Heading() {
  const { example, form } = work.state.value;
  const [showsGallery, setShowsGallery] = useState(false);
  const text = example ? examples[example].text : { title: modelNames[form.model], about: t.about };
  function open(name: ExampleName) {
    work.open(stateOf(name), examples[name].text.title, { example: true });
    setShowsGallery(false);
  }
  return (
    <div class="row spread">
      <div>
        <h1>{text.title}</h1>
        <p class="hint">{text.about}</p>
      </div>
      <button type="button" class="primary no-print" onClick={() => setShowsGallery(true)}>
        {t.examples}
      </button>
      {showsGallery && (
        <Dialog title={t.examples} onClose={() => setShowsGallery(false)}>
          <Choices of={examples} onChoose={open} />
        </Dialog>
      )}
    </div>
  );
}

/** An example's story holds for other priors, but not for other data. */
function change(form: Form) {
  const { form: before, example } = work.state.peek();
  const dataIn = ({ model, entry, typed }: Form) =>
    [model, entry, ...Object.entries(typed).filter(([key]) => /^(values|counts|summary)\./.test(key))].join();
  const told = dataIn(form) === dataIn(before) ? example : null;
  if (!told) work.rename(modelNames[form.model]);
  work.update({ form, example: told });
}

function Lab() {
  const { form, panel } = work.state.value;
  const job = useJob(engine, () => studyOf(form, language.peek()), [form, language.value]);
  const { result: study, error } = job;
  const stale = staleAfter(job, error);
  return (
    <div class="split lab">
      <section class="card stack" aria-labelledby="estimates-title">
        <div class="row spread">
          <h2 id="estimates-title">
            {t.result} {study && <span class="hint">n = {count(study.estimate.n.value)}</span>}
          </h2>
          <div class="no-print">
            <NumberStyleSwitch />
          </div>
        </div>
        {isAtField(error, form, 'lab') ? <Callout tone="warn">{t.seeField}</Callout> : <JobStatus job={job} />}
        {study && (
          <div {...stale}>
            <Estimates study={study} />
            {study.estimate.posterior?.hypotheses ? <Hypotheses study={study} /> : <Curves study={study} />}
            <Notes notes={study.estimate.notes} />
          </div>
        )}
      </section>
      <section class="card lab-inputs" aria-label={t.inputs}>
        <FormFields form={form} purpose="lab" error={error} onChange={change} />
      </section>
      <div {...stale}>
        {study && <Panels study={study} panel={panel} onChange={(panel) => work.update({ panel })} />}
      </div>
    </div>
  );
}

export function View() {
  return (
    <div class="stack">
      <Heading />
      <Lab key={work.opened.value} />
    </div>
  );
}
