const BRAND = Symbol.for('bayeskit.BayesError');

/** Every failure. A call that throws one leaves its model as it was. */
export class BayesError extends Error {
  override readonly name = 'BayesError';
  /** Stable across releases and languages, such as `'not-a-number'`. */
  readonly code: string;
  /** What the message mentions, such as `row` (counted from 0), `column`, `value` or `option`. */
  readonly details: Record<string, unknown>;

  constructor(code: string, message: string, details: Record<string, unknown> = {}) {
    super(message);
    this.code = code;
    this.details = details;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Each entry of the package has its own copy of this class, and `instanceof` holds across them. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

/** @internal A value's type, as a message names it. */
export function typeName(value: unknown): string {
  if (value === null) return 'null';
  return typeof value === 'object' ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
}

/** @internal */
export function wrongType(place: string, expected: string, value: unknown): BayesError {
  return new BayesError('invalid-type', `${place} must be ${expected}, but is ${typeName(value)}.`, { option: place });
}

/** @internal */
export function outOfMemory(): BayesError {
  return new BayesError('out-of-memory', 'There is not enough memory for this input. Pass it in smaller parts.');
}
