// The replies that no field list describes, since the bindings or the wrapper put them together. Samples of each are
// held against its declaration: every key must be declared, and every declared key must turn up.
import ts from 'typescript';
import { expect, test } from 'vitest';
import { bayes, book } from '../api/homework-cases.js';
import { checker, exportedType, partsOf } from './declarations.mjs';

/** These files declare options, notes and what field lists describe, most of whose keys no one reply has. */
const OPEN_ENDED = /\/(common|wording|options|homework\/results)\.ts$/;

function fitsLeaf(value, type) {
  if (type.flags & ts.TypeFlags.Unknown) return true;
  if (type.isLiteral()) return value === type.value;
  if (ArrayBuffer.isView(value)) return value.constructor.name === type.symbol?.name;
  const name = checker.typeToString(type);
  return name === typeof value || (typeof value !== 'string' && name === String(value));
}

/** What is wrong with a value as this type. `met` says of each declared key whether some value had it. */
function faults(value, type, place, met) {
  const isContainer = typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
  if (partsOf(type).some((part) => fitsLeaf(value, part))) return [];
  const fitting = partsOf(type).filter(
    (part) =>
      isContainer && part.flags & ts.TypeFlags.StructuredType && !part.getProperty('map') === !Array.isArray(value),
  );
  const byPart = fitting.map((part) => faultsInside(value, part, place, met));
  return byPart.sort((a, b) => a.length - b.length)[0] ?? [`${place} is no ${checker.typeToString(type)}`];
}

function faultsInside(value, type, place, met) {
  if (Array.isArray(value)) return value.flatMap((item) => faults(item, type.getNumberIndexType(), `${place}[]`, met));
  const keys = new Set([...Object.keys(value), ...type.getProperties().map(({ name }) => name)]);
  return [...keys].flatMap((key) => {
    const property = type.getProperty(key);
    const declared = property ? checker.getTypeOfSymbol(property) : type.getStringIndexType();
    const [source] = property?.declarations ?? [];
    if (source) met.set(source, met.get(source) || value[key] !== undefined);
    return declared ? faults(value[key], declared, `${place}.${key}`, met) : [`${place}.${key} is not declared`];
  });
}

function allFaults(samples) {
  const met = new Map();
  const wrong = Object.entries(samples).flatMap(([name, values]) =>
    values.flatMap((value) => faults(value, exportedType(name), name, met)),
  );
  const unmet = [...met].filter(([source, isMet]) => !isMet && !OPEN_ENDED.test(source.getSourceFile().fileName));
  return [
    ...new Set(wrong),
    ...unmet.map(([{ parent, name }]) => `no sample has ${parent.name?.text ?? 'any'}.${name.text}`),
  ];
}

const rows = Array.from({ length: 40 }, (_, i) => ({
  sky: i % 2 ? 'sun' : 'rain',
  wind: i % 4 < 2 ? 'calm' : 'gusty',
  heat: i % 7,
  damp: i % 5,
  note: i % 3 ? 'dry road' : 'wet road road',
  ride: i % 4 === 0 || i % 4 === 3 ? 'yes' : 'no',
}));
const fit = (columns, more) =>
  bayes.fit(rows, { target: 'ride', columns: { heat: 'gaussian', damp: 'gaussian', ...columns }, ...more });

test('replies that are put together by hand are as declared', () => {
  const plain = fit({ note: 'text' });
  const tuned = bayes.tune(rows, { target: 'ride', features: ['sky', 'wind'], pairs: true });
  const models = [
    plain,
    tuned.model,
    fit({ note: { family: 'text', model: 'bernoulli' }, heat: 'kernel' }, { loss: { no: { yes: 2 }, yes: { no: 1 } } }),
    bayes.fromProbabilities({ priors: { a: 0.5 }, likelihoods: { sky: { a: { sun: 1 }, b: { sun: 1 } } } }),
  ];
  const query = { ...rows[0], ride: undefined };
  const problem = book('baron-geometric');
  const assignment = bayes.createAssignment({ questions: [{ problem }] });
  const [{ key, ...first }] = bayes.solve(problem).steps;
  const work = bayes.createSubmission(assignment, { student: 'Ann', answers: [[{ ...first, answer: '1/9' }]] });
  const overrides = [{ student: 'Ann', question: 1, key, score: 1, comment: 'Close.' }];

  expect(
    allFaults({
      Explanation: models.map((model) => model.explain(query)),
      FittedTables: models.map((model) => model.tables()),
      Column: models.slice(0, 3).flatMap((model) => model.columns),
      Predictions: [plain.predictAll(rows, { logScores: true })],
      Validation: [bayes.crossValidate(plain, rows)],
      Dependence: [bayes.dependence(plain, rows)],
      Tuned: [tuned],
      EmResult: [bayes.fitEM(rows, { target: 'ride' })],
      DecisionMap: [bayes.decisionMap(plain, { x: 'heat', y: 'damp' })],
      ReadAnswer: [bayes.readAnswer('1/3')],
      MarkedStep: bayes.markClass(assignment, [work], { overrides }).students[0].questions[0].steps,
    }),
  ).toEqual([]);
});

test('a key that is undeclared, missing, of the wrong kind or never sent is found', () => {
  const column = { column: 'x', family: 3, colour: 'red', rows: [{ level: 'a' }] };
  expect(allFaults({ FittedColumn: [column] })).toEqual([
    'FittedColumn.family is no string',
    'FittedColumn.colour is not declared',
    'FittedColumn.rows[].probabilities is no Counted[]',
    'no sample has any.probabilities',
    'no sample has FittedColumn.levels',
    'no sample has FittedColumn.classes',
  ]);
});
