// Plain data as bytes: a tag, then a double, or a 32-bit length and that many bytes, items or key–item pairs.
// bindings/tape.cpp is the other end.
import { BayesError, typeName, wrongType } from './error.js';
import { readUtf8, writeUtf8 } from './utf8.js';

const enum Tag {
  Null,
  No,
  Yes,
  Number,
  String,
  List,
  Numbers,
  TypedNumbers,
  Object,
  /** A long list of strings: their number, then all as one, with a zero after each. Converting them one by one costs several times more. */
  Strings,
}

const MANY_STRINGS = 64;
const DEEPEST = 64;
const MOST_BYTES = 1e9;

export function isTypedArray(value: unknown): value is Float64Array {
  return ArrayBuffer.isView(value) && 'length' in value;
}

/** Sets a field even when it is called `__proto__`. */
export function setField(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key === '__proto__')
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  else object[key] = value;
}

const cannotJoin = (item: unknown): boolean => typeof item !== 'string' || item.includes('\0');

// These loops see only numbers, so the engine keeps them unboxed.
function areNumbers(items: ArrayLike<unknown>): items is ArrayLike<number> {
  for (let i = 0; i < items.length; i++) if (typeof items[i] !== 'number') return false;
  return true;
}

function writeNumbers(numbers: ArrayLike<number>, view: DataView, start: number): number {
  for (let i = 0; i < numbers.length; i++) view.setFloat64(start + 8 * i, numbers[i], true);
  return start + 8 * numbers.length;
}

function readNumbers(view: DataView, start: number, count: number): number[] {
  const numbers = new Array<number>(count);
  for (let i = 0; i < count; i++) numbers[i] = view.getFloat64(start + 8 * i, true);
  return numbers;
}

export function encode(request: unknown): Uint8Array {
  let bytes = new Uint8Array(2048);
  let view = new DataView(bytes.buffer);
  let end = 0;
  const path: (string | number)[] = [];

  function makeRoom(size: number): void {
    if (end + size <= bytes.length) return;
    if (end + size > MOST_BYTES)
      throw new BayesError('limit-exceeded', [
        `${path[0]} is larger than the limit of 1 GB.`,
        `${path[0]} 超过了 1 GB 的上限。`,
      ]);
    const grown = new Uint8Array(Math.max(2 * bytes.length, end + size));
    grown.set(bytes);
    bytes = grown;
    view = new DataView(bytes.buffer);
  }

  function putLength(length: number): void {
    view.setUint32(end, length, true);
    end += 4;
  }

  function putString(text: string): void {
    makeRoom(4 + 3 * text.length);
    const length = writeUtf8(text, bytes, end + 4) - end - 4;
    putLength(length);
    end += length;
  }

  function putInside(step: string | number, value: unknown): void {
    if (path.push(step) > DEEPEST) {
      throw new BayesError('limit-exceeded', [
        `${path.slice(0, 3).join('.')} is nested more than ${DEEPEST} deep, or contains itself.`,
        `${path.slice(0, 3).join('.')} 的嵌套超过 ${DEEPEST} 层，或包含了它自身。`,
      ]);
    }
    put(value);
    path.pop();
  }

  function putList(items: ArrayLike<unknown>): void {
    if (Array.isArray(items) && items.length >= MANY_STRINGS && items.findIndex(cannotJoin) < 0) {
      bytes[end++] = Tag.Strings;
      putLength(items.length);
      return putString(`${items.join('\0')}\0`);
    }
    const packed = areNumbers(items);
    bytes[end++] = packed ? Tag.Numbers : Tag.List;
    putLength(items.length);
    makeRoom((packed ? 8 : 1) * items.length);
    if (packed) end = writeNumbers(items, view, end);
    else for (let i = 0; i < items.length; i++) putInside(i, items[i]);
  }

  function put(value: unknown): void {
    makeRoom(9);
    if (value == null) {
      bytes[end++] = Tag.Null;
    } else if (typeof value === 'boolean') {
      bytes[end++] = value ? Tag.Yes : Tag.No;
    } else if (typeof value === 'number') {
      bytes[end++] = Tag.Number;
      view.setFloat64(end, value, true);
      end += 8;
    } else if (typeof value === 'string') {
      bytes[end++] = Tag.String;
      putString(value);
    } else if (Array.isArray(value) || isTypedArray(value)) {
      putList(value);
    } else if (typeof (value as Date).toJSON === 'function') {
      putInside('toJSON()', (value as Date).toJSON());
    } else if (typeName(value) === 'Object') {
      const keys = Object.keys(value);
      bytes[end++] = Tag.Object;
      putLength(keys.length);
      for (const key of keys) {
        putString(key);
        putInside(key, (value as Record<string, unknown>)[key]);
      }
    } else {
      throw wrongType(
        path.join('.'),
        ['plain data (a number, string, boolean, array or object)', '普通数据（数字、字符串、布尔值、数组或对象）'],
        value,
      );
    }
  }

  put(request);
  return bytes.subarray(0, end);
}

export function decode(bytes: Uint8Array, start: number): unknown {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  let at = start;
  const takeLength = (): number => view.getUint32((at += 4) - 4, true);
  const takeNumber = (): number => view.getFloat64((at += 8) - 8, true);

  function takeString(): string {
    const length = takeLength();
    return readUtf8(bytes, at, (at += length));
  }

  function take(): unknown {
    const tag: Tag = bytes[at++];
    if (tag === Tag.Null) return null;
    if (tag === Tag.No || tag === Tag.Yes) return tag === Tag.Yes;
    if (tag === Tag.Number) return takeNumber();
    if (tag === Tag.String) return takeString();
    const length = takeLength();
    if (tag === Tag.Strings) return takeString().split('\0', length);
    if (tag === Tag.Numbers) return readNumbers(view, (at += 8 * length) - 8 * length, length);
    if (tag === Tag.TypedNumbers) return new Float64Array(bytes.slice(at, (at += 8 * length)).buffer);
    if (tag === Tag.Object) {
      const object: Record<string, unknown> = {};
      for (let i = 0; i < length; i++) setField(object, takeString(), take());
      return object;
    }
    const list = new Array<unknown>(length);
    for (let i = 0; i < length; i++) list[i] = take();
    return list;
  }

  return take();
}
