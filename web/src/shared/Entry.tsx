// Typed fields that show a failure at the one it names.
import type { ComponentChildren, Ref } from 'preact';
import { Field } from './controls';
import type { Failure } from './failure';

/** A mistake that the page finds itself, in the form of one from bayeskit. `option` is the path of the field. */
export function failureAt(option: string, message: string): Failure {
  return Object.assign(new Error(message), { details: { option } });
}

/** Whether a failure is about `path`, such as `'options.prior'`, or about something inside it. */
export function isAbout(error: Failure | undefined, path: string): boolean {
  const option = error?.details?.option?.replace(/^problem\./, '') ?? '';
  return option.startsWith(path) && /^($|[.[])/.test(option.slice(path.length));
}

/** The failure's message if it is about `path`. It speaks of the field by its `label`, and counts items from 1. */
export function messageAt(error: Failure | undefined, path: string, label: string): string | undefined {
  if (!isAbout(error, path)) return undefined;
  const option = error!.details!.option!;
  const inner = option.slice(option.indexOf(path) + path.length);
  const item = /^\[(\d+)]$/.exec(inner);
  const place = item ? `${label} #${Number(item[1]) + 1}` : inner ? `${label} (${inner.slice(1)})` : label;
  return error!.message.replace(option, () => place);
}

export interface EntryProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  error?: string;
  placeholder?: string;
  /** With this, a box of so many lines. */
  rows?: number;
  box?: Ref<HTMLInputElement>;
  /** A control to set before the box. */
  children?: ComponentChildren;
}

export function Entry({ label, error, onInput, children, box, ...rest }: EntryProps) {
  const Box = (rest.rows ? 'textarea' : 'input') as 'input';
  return (
    <Field label={label} error={error}>
      {(props) => (
        <div class="entry">
          {children}
          <Box
            {...props}
            {...rest}
            ref={box}
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => onInput(event.currentTarget.value)}
          />
        </div>
      )}
    </Field>
  );
}

export function Tick(props: { checked: boolean; onChange: (checked: boolean) => void; children: ComponentChildren }) {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.children}
    </label>
  );
}
