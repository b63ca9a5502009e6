// Checks the shape of state that comes from outside the page: a link, a file or the browser's storage.

/** Gives back its argument with a type, or throws. */
export type Shape<T> = (value: unknown) => T;

export function when<T>(fits: (value: unknown) => boolean): Shape<T> {
  return (value) => {
    if (!fits(value)) throw new TypeError('Unexpected shape');
    return value as T;
  };
}

export const text = when<string>((value) => typeof value === 'string');
export const number = when<number>(Number.isFinite);
export const boolean = when<boolean>((value) => typeof value === 'boolean');
const array = when<unknown[]>(Array.isArray);
const fields = when<Record<string, unknown>>((value) => typeof value === 'object' && !!value && !Array.isArray(value));

export function oneOf<const Choice>(...choices: readonly Choice[]): Shape<Choice> {
  return when((value) => choices.includes(value as Choice));
}

export function nullable<T>(shape: Shape<T>): Shape<T | null> {
  return (value) => (value == null ? null : shape(value));
}

/** For a field that earlier versions lack. */
export function fallback<T>(shape: Shape<T>, absent: T): Shape<T> {
  return (value) => (value === undefined ? absent : shape(value));
}

export function list<T>(item: Shape<T>): Shape<readonly T[]> {
  return (value) => array(value).map((element) => item(element));
}

export function record<T>(item: Shape<T>): Shape<Readonly<Record<string, T>>> {
  return (value) => Object.fromEntries(Object.entries(fields(value)).map(([key, field]) => [key, item(field)]));
}

/** Keeps the named fields and no others. */
export function object<T>(shapes: { [Key in keyof T]: Shape<T[Key]> }): Shape<T> {
  return (value) =>
    Object.fromEntries(
      Object.entries<Shape<unknown>>(shapes).map(([key, shape]) => [key, shape(fields(value)[key])]),
    ) as T;
}

/** Fields of the same types as `defaults`, which stand in for any that are absent. */
export function like<T extends Record<string, string | number | boolean>>(defaults: T): Shape<T> {
  const shapes = Object.entries(defaults).map(([key, usual]) => [
    key,
    fallback(
      when((value) => typeof value === typeof usual),
      usual,
    ),
  ]);
  return fallback(object<T>(Object.fromEntries(shapes) as never), defaults);
}
