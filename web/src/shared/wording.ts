// bayeskit speaks to programmers: a message says what happened, and then which option to set. A page has controls.
import { strings } from './language';

const t = strings({
  json: ['This looks like JSON, but is damaged or was cut short.', '内容像是 JSON，但已损坏或不完整。'],
});

/** An error or a note. */
export interface Said {
  code?: string;
  message: string;
}

/** A clause ends at a stop or a semicolon, unless that is within the visitor's own text, which is in quotes. */
const CLAUSE = /(?:"[^"]*"|“[^”]*”|[^])+?(?:[.;] |[。；]|$)/g;
const QUOTED = /"[^"]*"|“[^”]*”/g;
/** `keepAllRows`, `header: true`, or `the option sheet`. */
const OPTION = /\b[a-z]+[A-Z][a-z]|\b[a-z]+: (true|false|')|\boption [a-z]|[a-z] 选项/;

/** The message without its advice to set an option. The first clause always stays, since it says what happened. */
export function withoutOptions(message: string): string {
  const [fact = '', ...rest] = message.match(CLAUSE) ?? [];
  const kept = rest.filter((clause) => !OPTION.test(clause.replace(QUOTED, '')));
  return (fact + kept.join('')).trim().replace(/;$/, '.').replace(/；$/, '。');
}

/** Chinese needs no space between sentences. */
export const followedBy = (message: string, sentence = ''): string =>
  `${message}${message.endsWith('。') ? '' : ' '}${sentence}`.trim();

/** Puts a name for people in place of one for programs, such as `logVariance`. Chinese needs no spaces around it. */
export function withName(message: string, identifier: string, name: string): string {
  if (!/^\w+$/.test(identifier)) return message;
  const space = /^“?\p{Script=Han}/u.test(name) ? ' ?' : '';
  const quotedOrNamed = new RegExp(`(${QUOTED.source})|${space}\\b${identifier}\\b${space}`, 'g');
  return message.replace(quotedOrNamed, (_, quoted?: string) => quoted ?? name);
}

/** For what `readTable` says. The controls that stand for its options are shown beside it. */
export function aboutReading<T extends Said>(said: T): T {
  return { ...said, message: said.code === 'invalid-json' ? t.json : withoutOptions(said.message) };
}
