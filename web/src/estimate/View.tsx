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
import { type Form, slotsOf } from './form/form';
import { reworded } from './form/wording';
import { Panels } from './panels/Panels';
import { type Study, entryOf, studyOf } from './study';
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
  unsetPrior: [
    'The prior still has its starting numbers, which are far from these data and outweigh them. Set it to what you believed beforehand.',
    '先验的参数仍是初始值，与这些数据相差很远，并且主导了结果。请按你事先的认识来设置先验。',
  ],
  seeField: ['One of the fields has a problem, which is marked there.', '有一项输入存在问题，已在该处标出。'],
});

/** An example's story is about its own data and prior, though not about one draw. */
function tells(example: ExampleName, form: Form): boolean {
  const shown = (each: Form) =>
    Object.values(slotsOf(each)).flatMap((slots) =>
      slots.map(({ key, text }) => (key === 'draw.seed' ? '' : key + text)),
    );
  const own = examples[example].form;
  return form.model === own.model && form.prior === own.prior && shown(form).join() === shown(own).join();
}

function Heading() {
  const { example, form } = work.state.value;
  const [showsGallery, setShowsGallery] = useState(false);
  const text = example && tells(example, form) ? examples[example].text : undefined;
  function open(name: ExampleName) {
    work.open(stateOf(name), examples[name].text.title, { example: true });
    setShowsGallery(false);
  }
  return (
    <div class="row spread">
      <div>
        <h1>{work.isNamed.value ? work.title.value : (text?.title ?? modelNames[form.model])}</h1>
        <p class="hint">{text?.about ?? t.about}</p>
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

function change(form: Form) {
  const { example } = work.state.peek();
  work.rename(example && tells(example, form) ? examples[example].text.title : modelNames[form.model]);
  work.update({ form });
}

/** Whether a prior that nobody has set pulls the MAP out of the MLE's interval. */
function isPriorAtOdds({ form, estimate }: Study): boolean {
  const fields = slotsOf(form).prior;
  if (fields.length === 0 || fields.some(({ key }) => key in form.typed)) return false;
  return estimate.parameters.some((name) => {
    const [map, interval] = [entryOf(estimate.map, name), entryOf(estimate.confidenceInterval, name)];
    return map && interval && (map.value < interval.lower || map.value > interval.upper);
  });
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
        {isAtField(error, form, 'lab') ? (
          <Callout tone="warn">{t.seeField}</Callout>
        ) : (
          <JobStatus job={{ ...job, error: error && reworded(error, form) }} />
        )}
        {study && (
          <div {...stale}>
            <Estimates study={study} />
            {isPriorAtOdds(study) && <Callout tone="warn">{t.unsetPrior}</Callout>}
            {study.estimate.posterior?.hypotheses ? <Hypotheses study={study} /> : <Curves study={study} />}
            <Notes notes={study.estimate.notes.map((note) => reworded(note, study.form))} />
          </div>
        )}
      </section>
      <section class="card lab-inputs" aria-label={t.inputs}>
        <FormFields
          form={form}
          purpose="lab"
          error={error}
          formulas={study?.form.model === form.model ? study.estimate.formulas : []}
          onChange={change}
        />
      </section>
      <div {...stale}>{study && <Panels study={study} panel={panel} onChange={(panel) => work.look({ panel })} />}</div>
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
