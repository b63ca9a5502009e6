// bayeskit speaks to programmers: a message says what happened, and then which option to set. A page has controls.
import { strings } from './language';

const t = strings({
  sentences: [
    (fact: string, remedy: string) => `${fact}. ${remedy}`.trim(),
    (fact: string, remedy: string) => `${fact}。${remedy}`,
  ],
  json: ['This looks like JSON, but is damaged or was cut short.', '内容像是 JSON，但已损坏或不完整。'],
});

/** An error or a note. */
export interface Said {
  code?: string;
  message: string;
}

/** Puts the page's own remedy for this code, which may be empty, in place of the message's last clause. */
export function withRemedy<T extends Said>(said: T, remedies: Readonly<Partial<Record<string, string>>>): T {
  const remedy = remedies[said.code ?? ''];
  const fact = /^(.*)(?:[.;] |[。；])./s.exec(said.message)?.[1];
  return remedy === undefined || !fact ? said : { ...said, message: t.sentences(fact, remedy) };
}

/** Puts a name for people in place of one for programs, such as `logVariance`. Chinese needs no spaces around it. */
export function withName(message: string, identifier: string, name: string): string {
  const space = /^\p{Script=Han}/u.test(name) ? ' ?' : '';
  return /^\w+$/.test(identifier)
    ? message.replace(new RegExp(`${space}\\b${identifier}\\b${space}`), () => name)
    : message;
}

const ENDS_WITH_AN_OPTION = Object.fromEntries(
  [
    ...['title', 'units', 'comment', 'total', 'footnote'].map((what) => `skipped-${what}`),
    ...['guessed', 'ambiguous', 'wrong'].map((how) => `${how}-encoding`),
    ...[
      'no-header',
      'header-looks-like-data',
      'chose-sheet',
      'stray-quote',
      'unclosed-quote',
      'unquoted-commas',
      'ragged-row',
    ],
  ].map((code) => [code, '']),
);

/** For what `readTable` says. The controls that stand for its options are shown beside it. */
export function aboutReading<T extends Said>(said: T): T {
  return said.code === 'invalid-json' ? { ...said, message: t.json } : withRemedy(said, ENDS_WITH_AN_OPTION);
}
