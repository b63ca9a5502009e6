import type { MarkedStep, StudentMarks } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { strings } from '../../shared/language';
import { Statement } from '../exercise/Statement';
import { VerdictSign } from '../exercise/Step';
import { useHost } from '../exercise/host';
import type { SolvedPaper } from '../exercise/open';

const t = strings({
  right: ['Right answer:', '正确答案：'],
  teacher: ['Teacher:', '老师评语：'],
  overridden: ['Marked by the teacher.', '此步由老师评分。'],
});

interface MarkedPaperProps {
  /** As the student saw it. */
  paper: SolvedPaper;
  marks: StudentMarks;
  showsAnswers: boolean;
  /** Makes the controls to set beside a step. */
  controls?: (step: MarkedStep, question: number) => ComponentChildren;
}

/** A student's questions and answers, with the mark and the reason for each. */
export function MarkedPaper({ paper, marks, showsAnswers, controls }: MarkedPaperProps) {
  const { question: heading } = useHost().t;
  return paper.questions.map((question, at) => {
    const { steps, score, outOf } = marks.questions[at];
    const right = new Map(question.solution.steps.map(({ key, answer }) => [key, answer]));
    return (
      <div class="printed-question">
        <h2>
          {heading(at + 1)}
          {question.title && ` · ${question.title}`} <span class="hint">{`${score}/${outOf}`}</span>
        </h2>
        <Statement of={question} />
        <ul class="marked-steps">
          {steps.map((step) => (
            <li key={step.key}>
              <VerdictSign verdict={step.verdict} />
              <span>
                {step.title} = <strong>{step.answer}</strong>
              </span>
              <span class="step-score">{`${step.score}/${step.outOf}`}</span>
              <div class="hint">
                {step.verdict !== 'correct' && step.answer !== null && <p>{step.message}</p>}
                {showsAnswers && step.verdict !== 'correct' && right.has(step.key) && (
                  <p>
                    {t.right} {right.get(step.key)}
                  </p>
                )}
                {step.checkerScore !== undefined && <p>{t.overridden}</p>}
                {step.comment && (
                  <p class="comment">
                    {t.teacher} {step.comment}
                  </p>
                )}
                {controls?.(step, at + 1)}
              </div>
            </li>
          ))}
        </ul>
      </div>
    );
  });
}
