import { readFileSync } from 'node:fs';
import { readTable } from 'bayeskit/table';
import { describe, expect, test } from 'vitest';
import { bayes, expectClose, failure, fitted, reloaded, seeded } from './helpers.js';

const fixture = (name) => JSON.parse(readFileSync(new URL(`../../fixtures/${name}`, import.meta.url)));
const textModel = (cells, family) =>
  bayes.fit({ x: cells, y: cells.map((_, i) => 'AB'[i]) }, { target: 'y', columns: { x: family } });
const wordsOf = (model) => model.toJSON().statistics.x.words.toSorted();
const tokens = (cell, options) => wordsOf(textModel([cell], { family: 'text', ...options }));
const bold = (word) => word.replace(/[a-z]/g, (letter) => String.fromCodePoint(0x1d41a + letter.charCodeAt(0) - 97));

const SPELLINGS = [
  ['café', 'cafe\u0301'],
  ['việt', 'vie\u0302\u0323t'],
  ['한국', '한국'.normalize('NFD')],
  ['ガス', 'ｶﾞｽ'],
  ['人', '\u2F08'],
  ['free', 'fr\u200Bee'],
  ['free', 'fr\u00ADee'],
  ['free', 'f\u2062r\u2062ee'],
  ['free', '\u202Afr\uFEFFee\u{E0041}'],
  ['free', bold('free')],
  ['free', 'ⓕⓡⓔⓔ'],
  ['free', 'f\u0336r\u0336e\u0336e\u0336'],
  ['office', 'oﬃce'],
];

describe.each(SPELLINGS.flatMap((pair) => [pair, pair.toReversed()]))('trained on %j and asked %j', (learnt, asked) => {
  test.each([
    ['words', 'text', (word) => word],
    ['tokens', 'text', (word) => [word]],
    ['characters', { family: 'text', characters: [2, 5] }, (word) => word],
    ['categories', 'categorical', (word) => word],
    ['declared levels', { family: 'categorical', levels: [asked, 'zzz'] }, (word) => word],
  ])('as %s', (_, family, cell) => {
    const model = textModel([cell('zzz'), cell(learnt)], family);
    const expected = model.predictProba({ x: cell(learnt) });
    expect(expected.B).toBeGreaterThan(0.6);
    for (const each of [model, reloaded(model)]) {
      expect(each.predictProba({ x: cell(asked) }).B).toBeCloseTo(expected.B, 12);
      expectClose(each.predictAll({ x: [cell(asked)] }).probabilities, [expected.A, expected.B]);
    }
    model.update([{ x: cell(asked), y: 'B' }]).forget([{ x: cell(learnt), y: 'B' }]);
    expect(model.predictProba({ x: cell(learnt) }).B).toBeCloseTo(expected.B, 12);
  });

  test('as the name of a column', () => {
    const model = bayes.fit({ [learnt]: ['a', 'b'], other: ['c', 'c'], y: ['A', 'B'] }, { target: 'y' });
    const query = { [asked]: 'b', other: 'c' };
    expect([model.predict(query), ...model.predictAll([query]).labels]).toEqual(['B', 'B']);
  });

  test('as a stop word', () => {
    expect(tokens(`zzz ${asked}`, { stopWords: [learnt] })).toEqual(['zzz']);
  });
});

test('a file with decomposed accents gives the model of one with composed ones', async () => {
  const csv = 'x,town,y\ncafé crème,Zürich,A\nthé glacé,Genève,B\n';
  const options = { target: 'y', columns: { x: 'text', town: 'categorical' } };
  const model = bayes.fit(await readTable(new TextEncoder().encode(csv.normalize('NFD'))), options);
  // Words: 2/6 against 1/6. Towns: 2/3 against 1/3.
  expect(model.predictProba({ x: 'café', town: 'Zürich' }).A).toBeCloseTo(4 / 5, 12);
});

test('normalising neither glues words together nor merges different values', () => {
  expect(tokens('Acme™ 10² 1½')).toEqual(['1', '10', 'acme']);
  const flag = (country) =>
    `🏴${country.replace(/./g, (c) => String.fromCodePoint(0xe0000 + c.charCodeAt(0)))}\u{E007F}`;
  const values = ['10²', '102', 'cafe', 'café', 'Café', flag('gbeng'), flag('gbsct')];
  expect(fitted({ A: values }, 'categorical').toJSON().statistics.x.levels).toHaveLength(values.length);
});

test('every character comes out as its form NFKC, apart from the listed exceptions', () => {
  const exception =
    /[\p{Default_Ignorable_Code_Point}\p{Cs}\p{Zl}\p{Zp}\u0332-\u0337²³¹¼-¾…⁰⁴-⁾₀-₎℠™⅐-⅟−\u{1F150}-\u{1F169}\u{1F170}-\u{1F189}]/u;
  const given = [];
  for (let code = 0x80; code < 0x1fb00; code++) {
    if (!exception.test(String.fromCodePoint(code))) given.push(`e${String.fromCodePoint(code)}`);
  }
  expect(tokens(given).join()).toBe([...new Set(given.map((token) => token.normalize('NFKC')))].sort().join());
});

test('a disguised document has the tokens of the plain one', () => {
  const { below } = seeded(15);
  const pick = (items) => items[below(items.length)];
  const words = ['café', 'naïve', 'free', '米饭', '한국어', 'がぎ', 'ёж', 'हिन्दी', '$5', 'Ångström', 'ok,'];
  const disguises = [
    (c) => c,
    (c) => c.normalize('NFD'),
    bold,
    (c) => c + pick(['\u200B', '\u00AD', '\u2060', '\uFE0F']),
  ];
  for (let round = 0; round < 200; round++) {
    const plain = Array.from({ length: 1 + below(12) }, () => pick(words)).join(' ');
    const disguised = Array.from(plain, (character) => pick(disguises)(character)).join('');
    const options = pick([{}, { ngrams: 2 }, { lowercase: false }, { characters: [1, 4] }]);
    expect(tokens(disguised, options), JSON.stringify(disguised)).toEqual(tokens(plain, options));
  }
});

test('currency and percent signs are words unless signs is false', () => {
  expect(tokens('Win $5, ￥6 or 7%!')).toEqual(['$', '%', '5', '6', '7', 'or', 'win', '¥']);
  expect(tokens('Win $5', { signs: false })).toEqual(['5', 'win']);
  expect(reloaded(fitted({ A: ['5 off'], B: ['£5 off'] }, 'text')).predict('£')).toBe('B');
});

test('a version 1 model goes on reading text as it did, through saving and updating', () => {
  const { saved, queries, probabilities, added, updated } = fixture('text-model-v1.json');
  for (const model of [bayes.restore(saved), reloaded(bayes.restore(saved))]) {
    expectClose(model.predictAll(queries).probabilities, probabilities, 1e-12);
    expectClose(model.update(added).predictAll(queries).probabilities, updated, 1e-12);
  }
});

describe('characters', () => {
  const { rows, queries, cases } = fixture('characters-sklearn.json');

  test.each(cases)("$characters equals scikit-learn's char_wb", ({ characters, words, probabilities }) => {
    const model = bayes.fit(rows, { target: 'y', columns: { x: { family: 'text', characters } } });
    expect(wordsOf(model)).toEqual(words.toSorted());
    expectClose(reloaded(model).predictAll(queries).probabilities, probabilities);
  });

  test.each([[3], [[2]], [[2, 3, 4]], [[3, 2]], [[0, 2]], [[2, 11]], [[1.5, 2]], [['2', '5']], ['25']])(
    '%j is refused',
    (characters) => {
      expect(failure(() => tokens('a', { characters })).message).toContain('characters');
    },
  );

  test.each([{ ngrams: 2 }, { stopWords: ['a'] }, { signs: false }])('is refused beside %j', (option) => {
    expect(failure(() => tokens('a', { characters: [2, 5], ...option })).code).toBe('conflicting-options');
  });

  test('does not merge with words', () => {
    const model = fitted({ A: ['ab'] }, { family: 'text', characters: [2, 5] });
    expect(failure(() => model.merge(fitted({ A: ['ab'] }, 'text'))).code).toBe('model-mismatch');
  });
});
