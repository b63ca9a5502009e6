// Fails where a TypeScript declaration and the converter's field list disagree on a key, a kind of value or a name.
// Usage: node tests/types/check.mjs <the program built from describe.cpp>
import { execFileSync } from 'node:child_process';
import ts from 'typescript';
import { checker, exportedType, partsOf } from './declarations.mjs';

const FLAGS = { defaulted: 1, omitted: 2, nullIfEmpty: 4, flat: 16 };
const KINDS = { boolean: 1, number: 2, string: 4, array: 8, object: 16, anything: 31 };
/** The wrapper takes these out before the core sees the options. */
const WRAPPER_KEYS = ['language'];

const { roots, types } = JSON.parse(execFileSync(process.argv[2], { encoding: 'utf8' }));

const isAbsent = (type) => type.flags & (ts.TypeFlags.Null | ts.TypeFlags.Undefined | ts.TypeFlags.Never);
const propertiesOf = (parts, key) =>
  parts.flatMap((part) => (part.getProperty(key) ? partsOf(checker.getTypeOfSymbol(part.getProperty(key))) : []));

function kindOf(type) {
  if (type.flags & ts.TypeFlags.BooleanLike) return KINDS.boolean;
  if (type.flags & ts.TypeFlags.NumberLike) return KINDS.number;
  if (type.flags & ts.TypeFlags.StringLike) return KINDS.string;
  return type.getProperty('length') && type.getNumberIndexType() ? KINDS.array : KINDS.object;
}

/** What an object with any keys holds. `{ [Key in …]: Item }` counts as one, since the core checks such keys by name. */
function entryOf(type) {
  if (type.flags & ts.TypeFlags.NonPrimitive) return checker.getNeverType();
  const [first] = type.objectFlags & ts.ObjectFlags.Mapped ? type.getProperties() : [];
  return first ? checker.getTypeOfSymbol(first) : type.getStringIndexType();
}

/** A `Label` may be missing, and a type that crosses whole may be anything. */
const canBeNull = ({ form, kinds }) =>
  kinds === KINDS.anything || (form === 'leaf' && kinds === (KINDS.boolean | KINDS.number | KINDS.string));

const problems = new Set();
const visited = new Map();

function compareNames(place, core, declared) {
  for (const name of core) if (!declared.includes(name)) problems.add(`${place}: TypeScript lacks ${name}`);
  for (const name of declared) if (!core.includes(name)) problems.add(`${place}: the core lacks ${name}`);
}

/** Compares the fields of a struct or tagged variant, and gives the keys that it has in each part of the union. */
function compareFields(type, parts, place, keys, isShared = false) {
  if (type.form === 'optional') return compareFields(types[type.members[0].type], parts, place, keys);
  if (type.form === 'variant') {
    const tagsOf = (some) => propertiesOf(some, type.tag).map(({ value }) => value);
    const named = type.members.filter(({ key }) => key);
    compareNames(
      `${place}.${type.tag}`,
      named.map(({ key }) => key),
      tagsOf(parts),
    );
    for (const part of parts) keys.get(part).push(type.tag);
    for (const member of named) {
      const own = parts.filter((part) => tagsOf([part]).includes(member.key));
      // A declaration that serves several alternatives has to make optional what only one of them requires.
      const shares = own.some((part) => tagsOf([part]).length > 1);
      if (own.length > 0) compareFields(types[member.type], own, `${place}(${member.key})`, keys, shares);
    }
    return;
  }
  for (const { key, flags, type: inner } of type.members) {
    if (flags & FLAGS.flat) {
      compareFields(types[inner], parts, place, keys);
      continue;
    }
    // A key of the outer struct hides the same key of one that lies flat in it.
    if (parts.every((part) => keys.get(part).includes(key))) continue;
    for (const part of parts) keys.get(part).push(key);
    const declared = propertiesOf(parts, key);
    const mayBeAbsent = types[inner].form === 'optional' || flags & (FLAGS.omitted | FLAGS.nullIfEmpty);
    const isOptional = declared.some(isAbsent) || parts.some((part) => !part.getProperty(key));
    if (declared.length === 0) problems.add(`${place}: TypeScript lacks ${key}`);
    else if (mayBeAbsent && !isOptional) problems.add(`${place}.${key}: may be absent only in the core`);
    else if (isOptional && !isShared && !mayBeAbsent && !(flags & FLAGS.defaulted) && !canBeNull(types[inner]))
      problems.add(`${place}.${key}: may be absent only in TypeScript`);
    compare(types[inner], declared, `${place}.${key}`);
  }
}

/** `declared` holds the parts of a TypeScript union. */
function compare(type, declared, place) {
  const parts = [...new Set(declared)].filter((part) => !isAbsent(part));
  if (!visited.has(type)) visited.set(type, new Set());
  if (parts.every((part) => visited.get(type).has(part))) return;
  for (const part of parts) visited.get(type).add(part);
  const inner = types[type.members[0]?.type];

  if (type.form === 'optional') return compare(inner, parts, place);
  if (type.form === 'variant' && !type.tag) {
    const rest = new Set(parts);
    for (const member of type.members) {
      const own = [...rest].filter((part) => kindOf(part) & types[member.type].kinds);
      if (own.length === 0) problems.add(`${place}: TypeScript lacks one of the core's alternatives`);
      for (const part of own) rest.delete(part);
      compare(types[member.type], own, place);
    }
    for (const part of rest) problems.add(`${place}: the core takes no ${checker.typeToString(part)}`);
    return;
  }
  const unfit = parts.find((part) => !(kindOf(part) & type.kinds));
  if (unfit) return void problems.add(`${place}: the core has no ${checker.typeToString(unfit)} here`);
  if (type.form === 'leaf') return;
  if (type.form === 'enumeration') {
    return compareNames(
      place,
      type.members.map(({ key }) => key),
      parts.map(({ value }) => value),
    );
  }
  if (type.form === 'list' || type.form === 'map') {
    const items = parts.map((part) => (type.form === 'list' ? part.getNumberIndexType() : entryOf(part)));
    if (items.includes(undefined)) return void problems.add(`${place}: the core takes any key`);
    return compare(inner, items.flatMap(partsOf), `${place}[]`);
  }
  const keys = new Map(parts.map((part) => [part, [...WRAPPER_KEYS]]));
  compareFields(type, parts, place, keys);
  for (const [part, known] of keys) {
    for (const { name } of part.getProperties())
      if (!known.includes(name)) problems.add(`${place}: the core lacks ${name}`);
  }
}

for (const [name, number] of roots) {
  const declared = exportedType(name);
  if (declared) compare(types[number], partsOf(declared), name);
  else problems.add(`${name} is not exported`);
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.size > 0 ? 1 : 0;
