import { useMemo } from 'preact/hooks';
import { ask } from '../shared/bayes';
import { language } from '../shared/language';
import { Practice } from './Practice';
import { Student } from './Student';
import { Host } from './exercise/host';
import './exercise/exercise.css';
import './homework.css';
import { Teacher } from './teacher/Teacher';
import { work } from './work';

export { work };

const roles = { practice: Practice, student: Student, teacher: Teacher, marker: Teacher };

export function View() {
  const Role = roles[work.state.value.role];
  const host = useMemo(() => ({ ask, language: language.value }), [language.value]);
  return (
    <div class="homework">
      <Host.Provider value={host}>
        <Role key={work.opened.value} />
      </Host.Provider>
    </div>
  );
}
