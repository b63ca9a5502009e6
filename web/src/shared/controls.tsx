import type { Note } from 'bayeskit';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { strings } from './language';

const t = strings({ close: ['Close', '关闭'], cancel: ['Cancel', '取消'] });

interface ChoiceProps<Key extends string> {
  label: string;
  value: Key;
  /** What each choice is called. */
  options: Readonly<Record<Key, string>>;
  onChange: (value: Key) => void;
}

const choices = <Key extends string>(options: Readonly<Record<Key, string>>) =>
  Object.entries(options) as [Key, string][];

/** The `options` of choices that are called by their own names. */
export const asOptions = (names: readonly string[]) => Object.fromEntries(names.map((name) => [name, name]));

interface FieldProps {
  label: string;
  error?: string;
  /** Makes the control, with these props on it. */
  children: (props: { id: string; 'aria-invalid': boolean; 'aria-describedby'?: string }) => ComponentChildren;
}

/** A label above a control, and its error below. */
export function Field({ label, error, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, 'aria-invalid': !!error, 'aria-describedby': error && `${id}-error` })}
      {error && (
        <p id={`${id}-error`} class="field-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

export function Select<Key extends string>({ label, value, options, onChange }: ChoiceProps<Key>) {
  return (
    <Field label={label}>
      {(props) => (
        <select {...props} value={value} onChange={(event) => onChange(event.currentTarget.value as Key)}>
          {choices(options).map(([key, name]) => (
            <option value={key}>{name}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Segmented<Key extends string>({ label, value, options, onChange }: ChoiceProps<Key>) {
  return (
    <div class="segmented" role="group" aria-label={label}>
      {choices(options).map(([key, name]) => (
        <button type="button" aria-pressed={key === value} onClick={() => onChange(key)}>
          {name}
        </button>
      ))}
    </div>
  );
}

/** `children` is the chosen tab's panel. */
export function Tabs<Key extends string>(props: ChoiceProps<Key> & { children: ComponentChildren }) {
  const id = useId();
  const tabs = choices(props.options);
  const onKeyDown = (event: KeyboardEvent) => {
    const at = tabs.findIndex(([key]) => key === props.value);
    const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    props.onChange(tabs.at(next)![0]);
    ([...(event.currentTarget as Element).children].at(next) as HTMLElement).focus();
  };
  return (
    <div class="stack">
      <div class="tabs no-print" role="tablist" aria-label={props.label} onKeyDown={onKeyDown}>
        {tabs.map(([key, name]) => (
          <button
            type="button"
            role="tab"
            id={`${id}-${key}`}
            aria-selected={key === props.value}
            tabIndex={key === props.value ? 0 : -1}
            onClick={() => props.onChange(key)}
          >
            {name}
          </button>
        ))}
      </div>
      <div key={props.value} class="stack" role="tabpanel" aria-labelledby={`${id}-${props.value}`}>
        {props.children}
      </div>
    </div>
  );
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current!.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={props.onClose}>
      <div class="stack">
        <div class="row spread">
          <h2 id={id}>{props.title}</h2>
          <button type="button" class="quiet" onClick={props.onClose}>
            {t.close}
          </button>
        </div>
        {props.children}
      </div>
    </dialog>
  );
}

interface CalloutProps {
  tone?: 'info' | 'warn' | 'bad';
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Callout({ tone = 'info', action, children }: CalloutProps) {
  return (
    <div class={`callout ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      <div>{children}</div>
      {action}
    </div>
  );
}

/** What bayeskit decided on the visitor's behalf. */
export function Notes({ notes }: { notes: readonly Note[] }) {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.map(({ message }) => (
        <li>{message}</li>
      ))}
    </ul>
  );
}

/** Without `done`, a share from 0 to 1, the bar only shows that work is going on. */
export function Progress({ label, done, onCancel }: { label: string; done?: number; onCancel: () => void }) {
  return (
    <div class="row" role="status">
      <progress key={done === undefined} aria-label={label} value={done} />
      <span class="hint">{label}</span>
      <button type="button" class="quiet" onClick={onCancel}>
        {t.cancel}
      </button>
    </div>
  );
}

interface FileButtonProps {
  accept?: string;
  multiple?: boolean;
  class?: string;
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

export function FileButton({ accept, multiple, onFiles, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const onChange = () => {
    const files = [...input.current!.files!];
    // Emptied, so that choosing the same file again is a change.
    input.current!.value = '';
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <button type="button" {...button} onClick={() => input.current!.click()} />
      <input ref={input} type="file" hidden accept={accept} multiple={multiple} onChange={onChange} />
    </>
  );
}

/** For a table that may be wider or taller than its place. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

/** Details that open when `needed` turns true, and then stay open, since someone may be typing in them. */
export function Disclosure(props: { summary: string; needed: boolean; children: ComponentChildren }) {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (props.needed) details.current!.open = true;
  }, [props.needed]);
  return (
    <details ref={details}>
      <summary>{props.summary}</summary>
      {props.children}
    </details>
  );
}
