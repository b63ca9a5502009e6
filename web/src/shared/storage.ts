// Saved work in IndexedDB. A state is stored in parts, so that a keystroke does not rewrite a large table.

export interface Entry {
  id: string;
  view: string;
  /** The version of the view's state. */
  version: number;
  title: string;
  /** The visitor chose the title, so the page no longer changes it. */
  named?: boolean;
  /** When it was last written, in milliseconds since 1970. */
  saved: number;
  /** An example that nobody has changed, which the next piece of work may replace. */
  disposable: boolean;
}

const MOST_PARTS = 1000;

function result<T>(request: IDBRequest): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result as T);
    request.onerror = () => reject(request.error!);
  });
}

let database: Promise<IDBDatabase> | undefined;

function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open('bayeskit', 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore('entries', { keyPath: 'id' });
    request.result.createObjectStore('fields', { keyPath: ['id', 'name'] });
  };
  return result(request);
}

/** A browser may close the connection at any time, as iOS does in the background, so a failure gets a new one. */
async function transact<T>(mode: IDBTransactionMode, action: Action<T>): Promise<T> {
  try {
    return await attempt(await (database ??= openDatabase()), mode, action);
  } catch {
    return attempt(await (database = openDatabase()), mode, action);
  }
}

type Action<T> = (entries: IDBObjectStore, fields: IDBObjectStore) => T | Promise<T>;

async function attempt<T>(connection: IDBDatabase, mode: IDBTransactionMode, action: Action<T>): Promise<T> {
  const transaction = connection.transaction(['entries', 'fields'], mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error!);
  });
  const [value] = await Promise.all([
    action(transaction.objectStore('entries'), transaction.objectStore('fields')),
    committed,
  ]);
  return value;
}

// An array sorts after every string.
const fieldsOf = (id: string) => IDBKeyRange.bound([id], [id, []]);

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('-');

/** A view's saved work, newest first. */
export async function listEntries(view: string): Promise<Entry[]> {
  const all = await transact('readonly', (entries) => result<Entry[]>(entries.getAll()));
  return all.filter((entry) => entry.view === view).sort((a, b) => b.saved - a.saved);
}

export async function readState(id: string): Promise<unknown> {
  const records = await transact('readonly', (_, fields) =>
    result<{ name: string; value: unknown }[]>(fields.getAll(fieldsOf(id))),
  );
  const state: Record<string, unknown> = {};
  for (const { name, value } of records) {
    const [field, index] = name.split('/');
    if (index) ((state[field] ??= []) as unknown[])[Number(index)] = value;
    else state[field] = value;
  }
  return state;
}

/** Each field, except that each item of a short list, such as a table's columns, is a part of its own. */
function partsOf(state: object): Map<string, unknown> {
  return new Map(
    Object.entries(state).flatMap(([field, value]): [string, unknown][] =>
      Array.isArray(value) && value.length > 0 && value.length <= MOST_PARTS
        ? value.map((item, index) => [`${field}/${index}`, item])
        : [[field, value]],
    ),
  );
}

/**
 * Writes the parts of `state` that differ from `written`, and gives the entry as stored. When another tab has written
 * or deleted the entry since, this one carries on as a copy, so that neither overwrites the other.
 */
export function writeState(entry: Entry, state: object, written: object | undefined): Promise<Entry> {
  return transact('readwrite', async (entries, fields) => {
    const stored = await result<Entry | undefined>(entries.get(entry.id));
    const before = partsOf((stored?.saved === entry.saved && written) || {});
    const after = partsOf(state);
    const id = before.size > 0 ? entry.id : newId();
    for (const name of before.keys()) if (!after.has(name)) fields.delete([id, name]);
    for (const [name, value] of after) {
      if (!before.has(name) || before.get(name) !== value) fields.put({ id, name, value });
    }
    const name = stored?.named && { title: stored.title, named: true };
    const next = { ...entry, ...name, id, saved: Math.max(Date.now(), entry.saved + 1) };
    entries.put(next);
    return next;
  });
}

export function renameEntry(id: string, title: string): Promise<void> {
  return transact('readwrite', async (entries) => {
    const stored = await result<Entry | undefined>(entries.get(id));
    if (stored) entries.put({ ...stored, title, named: true });
  });
}

/** Gives a function that puts the entry back as it was. */
export function removeEntry(id: string): Promise<() => Promise<void>> {
  return transact('readwrite', async (entries, fields) => {
    const [entry, parts] = await Promise.all([
      result<Entry | undefined>(entries.get(id)),
      result<unknown[]>(fields.getAll(fieldsOf(id))),
    ]);
    entries.delete(id);
    fields.delete(fieldsOf(id));
    return () =>
      transact('readwrite', (entries, fields) => {
        if (entry) entries.put(entry);
        for (const part of parts) fields.put(part);
      });
  });
}
