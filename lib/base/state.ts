/** Governed state: JSON records, each under a scope and a key. Records are never changed in place. */
export interface StateReader {
  get(scope: string, key: string): unknown;
  /** Sorted, so that whatever walks them is deterministic. */
  keys(scope: string): string[];
}

export interface State extends StateReader {
  /** `undefined` removes the record. */
  set(scope: string, key: string, value: unknown): void;
}

const EMPTY: StateReader = { get: () => undefined, keys: () => [] };

/** Writes kept apart from the state beneath: a candidate world, an open transaction or, over nothing, a whole state. */
export class Overlay implements State {
  private readonly scopes = new Map<string, Map<string, unknown>>();

  constructor(private readonly base: StateReader = EMPTY) {}

  get(scope: string, key: string): unknown {
    const records = this.scopes.get(scope);
    return records?.has(key) ? records.get(key) : this.base.get(scope, key);
  }

  keys(scope: string): string[] {
    const records = this.scopes.get(scope);
    if (!records) return this.base.keys(scope);
    const keys = new Set([...this.base.keys(scope), ...records.keys()]);
    return [...keys].filter((key) => !records.has(key) || records.get(key) !== undefined).sort();
  }

  set(scope: string, key: string, value: unknown): void {
    const records = this.scopes.get(scope) ?? new Map<string, unknown>();
    this.scopes.set(scope, records.set(key, value));
  }

  *writes(): Generator<[scope: string, key: string, value: unknown]> {
    for (const [scope, records] of this.scopes) for (const [key, value] of records) yield [scope, key, value];
  }

  writeTo(state: State): void {
    for (const write of this.writes()) state.set(...write);
  }
}

/** A typed view of one scope. `project` alone writes the tables of `records/`, so all can be remade from the ledger. */
export class Table<T> {
  constructor(readonly scope: string) {}

  get(state: StateReader, key: string): T | undefined {
    return state.get(this.scope, key) as T | undefined;
  }

  /** For a record that another record names, and that only damage could remove. */
  require(state: StateReader, key: string): T {
    const record = this.get(state, key);
    if (record === undefined) throw new Error(`The record ${this.scope}/${key} is missing.`);
    return record;
  }

  /** Asks for every record before it needs any, so that a store can fetch them together. */
  requireAll(state: StateReader, keys: readonly string[]): T[] {
    for (const key of keys) this.get(state, key);
    return keys.map((key) => this.require(state, key));
  }

  keys(state: StateReader): string[] {
    return state.keys(this.scope);
  }

  all(state: StateReader): T[] {
    return this.keys(state).flatMap((key) => {
      const record = this.get(state, key);
      return record === undefined ? [] : [record];
    });
  }

  set(state: State, key: string, record: T): void {
    state.set(this.scope, key, record);
  }

  update(state: State, key: string, change: Partial<T>): void {
    this.set(state, key, { ...this.require(state, key), ...change });
  }

  remove(state: State, key: string): void {
    state.set(this.scope, key, undefined);
  }

  clear(state: State): void {
    for (const key of this.keys(state)) this.remove(state, key);
  }
}

/** The key of a table's only record. */
export const ONLY = "";
