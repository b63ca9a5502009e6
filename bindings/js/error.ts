const BRAND = Symbol.for('bayeskit.BayesError');
const CHINESE = Symbol.for('bayeskit.chinese');

/** Something to say, in both languages. */
export type Words = readonly [english: string, chinese: string];

/** Every failure. A call that throws one leaves its model as it was. */
export class BayesError extends Error {
  override readonly name = 'BayesError';
  /** Stable across releases and languages, such as `'not-a-number'`. */
  readonly code: string;
  /** What the message mentions, such as `row` (counted from 0), `column`, `value` or `option`. */
  readonly details: Record<string, unknown>;

  constructor(code: string, message: string | Words, details: Record<string, unknown> = {}) {
    super(typeof message === 'string' ? message : message[0]);
    if (typeof message !== 'string') Object.defineProperty(this, CHINESE, { value: message[1] });
    this.code = code;
    this.details = details;
    Object.defineProperty(this, BRAND, { value: true });
  }

  /** Each entry of the package has its own copy of this class, and `instanceof` holds across them. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && BRAND in value;
  }
}

/** @internal The error as the caller should get it. Code that throws need not know the language, only give both. */
export function inLanguage(error: unknown, chinese: boolean): unknown {
  if (!chinese || !(error instanceof BayesError) || !(CHINESE in error)) return error;
  return Object.assign(error, { message: error[CHINESE] });
}

/** @internal A value's type, as a message names it. */
export function typeName(value: unknown): string {
  if (value === null) return 'null';
  return typeof value === 'object' ? Object.prototype.toString.call(value).slice(8, -1) : typeof value;
}

/** @internal */
export function wrongType(place: string, expected: string | Words, value: unknown): BayesError {
  const [english, chinese] = typeof expected === 'string' ? [expected, expected] : expected;
  const type = typeName(value);
  return new BayesError(
    'invalid-type',
    [`${place} must be ${english}, but is ${type}.`, `${place} 应为${chinese}，实际为 ${type}。`],
    { option: place },
  );
}

/** @internal */
export function outOfMemory(): BayesError {
  return new BayesError('out-of-memory', [
    'There is not enough memory for this input. Pass it in smaller parts.',
    '内存不足，无法处理该输入。请分成较小的部分传入。',
  ]);
}
