import { useState } from 'preact/hooks';
import { Entry, Tick } from '../../shared/Entry';
import { onEnter } from '../exercise/enter';
import { useHost } from '../exercise/host';

interface NameFormProps {
  /** Whose paper is on screen. */
  student: string;
  /** Who worked here last. */
  latest?: string;
  isPersonal: boolean;
  onName: (name: string, bringsAnswers: boolean) => void;
}

/** Who is working. Another name opens another paper, since a computer may be shared. */
export function NameForm({ student, latest, isPersonal, onName }: NameFormProps) {
  const { t } = useHost();
  const [name, setName] = useState(student);
  const [isChanging, setIsChanging] = useState(false);
  const [bringsAnswers, setBringsAnswers] = useState(false);
  if (student && !isChanging) {
    return (
      <p class="row">
        <strong>{student}</strong>
        <button type="button" class="quiet no-print" onClick={() => setIsChanging(true)}>
          {t.changeName}
        </button>
      </p>
    );
  }
  function start() {
    if (!name.trim()) return;
    setIsChanging(false);
    onName(name.trim(), bringsAnswers);
  }
  return (
    <div class="card stack tight name-form no-print" onKeyDown={onEnter(start)}>
      <div class="row fields">
        <Entry label={t.student} value={name} onInput={setName} />
        <button type="button" class="primary" disabled={!name.trim()} onClick={start}>
          {t.start}
        </button>
        {student ? (
          <button type="button" class="quiet" onClick={() => setIsChanging(false)}>
            {t.cancel}
          </button>
        ) : (
          latest && (
            <button type="button" onClick={() => onName(latest, false)}>
              {t.resume(latest)}
            </button>
          )
        )}
      </div>
      {student && (
        <Tick checked={bringsAnswers} onChange={setBringsAnswers}>
          {t.sameStudent}
        </Tick>
      )}
      <p class="hint">
        {student && !bringsAnswers && t.otherStudent} {isPersonal ? t.personal : t.named}
      </p>
    </div>
  );
}
