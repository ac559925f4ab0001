import { cases } from "@/lib/schema/records/cases";
import type { State, StateReader } from "@/lib/base/state";
import type { Database } from "../database/database";
import type { Change } from "./news";
import { fetchReadTexts, isReadText } from "./read-texts";
import { fetchKeys, fetchRecords, type Address } from "./record-rows";

export type Attempt<T> = { value: T } | { error: unknown };

/** With `whole`, every record of the scope is among `records`, if only as `UNREAD`. So any other key is absent. */
type Scope = { records: Map<string, unknown>; whole: boolean; probed: boolean };

const UNREAD = Symbol("unread");
/** A long text counts as many records. */
const RECORD_CHARS = 1000;

/**
 * Lets synchronous code read a database. A record that is not here yet reads as absent and is noted;
 * the caller throws that run away, fetches all that was noted in one query, and runs the code again.
 */
export class RecordCache implements State {
  /** About how many records are held. */
  size = 0;
  private wanted = new Map<string, Set<string>>();
  private wantedListings = new Set<string>();
  private misses = 0;

  /** A scope of up to `smallScope` keys is listed at its first miss. Reading an absent key then costs no query. */
  constructor(
    private readonly database: Database,
    private readonly smallScope = 0,
    private readonly scopes = new Map<string, Scope>(),
    private readonly newRuns = new Set<string>(),
  ) {}

  /** Before its first records are set. All of this run's will pass through here, so an absent one costs no query. */
  noteNewRun(run: string): void {
    this.newRuns.add(run);
  }

  get(scope: string, key: string): unknown {
    const known = this.known(scope);
    const value = known?.records.get(key);
    if (value === undefined ? known?.whole || known?.records.has(key) : value !== UNREAD) return value;
    this.misses++;
    this.wanted.set(scope, (this.wanted.get(scope) ?? new Set<string>()).add(key));
    return undefined;
  }

  keys(scope: string): string[] {
    const known = this.known(scope);
    // Read texts have no rows, so a listing would find none and take them all for absent. Only these can be removed.
    if (known?.whole || isReadText(scope)) return [...(known?.records.keys() ?? [])].sort();
    this.misses++;
    this.wantedListings.add(scope);
    return [];
  }

  /** Only for what is already committed. */
  set(scope: string, key: string, value: unknown): void {
    const { records, whole } = this.scopeOf(scope);
    this.size -= records.size;
    if (value === undefined && whole) records.delete(key);
    else records.set(key, value);
    this.size += records.size;
  }

  /** Takes note of what another node has committed. */
  learn(changes: readonly Change[]): void {
    for (const [scope, key, kept] of changes) {
      const known = this.known(scope);
      if (known?.whole || known?.records.has(key)) this.set(scope, key, kept ? UNREAD : undefined);
    }
  }

  /** What the code returned or threw, or nothing if it read something that has yet to be fetched. */
  attempt<T>(code: () => T): Attempt<T> | undefined {
    const before = this.misses;
    let attempt: Attempt<T>;
    try {
      attempt = { value: code() };
    } catch (error) {
      attempt = { error };
    }
    return this.misses === before ? attempt : undefined;
  }

  /** What the code returns, if all that it reads is here. It asks for nothing to be fetched. */
  peek<T>(code: (state: StateReader) => T): T | undefined {
    const probe = new RecordCache(this.database, 0, this.scopes, this.newRuns);
    const attempt = probe.attempt(() => code(probe));
    return attempt && "value" in attempt ? attempt.value : undefined;
  }

  async fetch(): Promise<void> {
    const { wanted, wantedListings } = this;
    this.wanted = new Map();
    this.wantedListings = new Set();
    const all = [...wanted].flatMap(([scope, keys]) => [...keys].map((key): Address => [scope, key]));
    const addresses = all.filter(([scope]) => !isReadText(scope));
    const readings = all.filter(([scope]) => isReadText(scope));
    const listings = new Map<string, number | null>([...wantedListings].map((scope) => [scope, null]));
    for (const [scope] of this.smallScope > 0 ? addresses : []) {
      if (scope !== cases.scope && !this.scopeOf(scope).probed && !listings.has(scope))
        listings.set(scope, this.smallScope);
    }
    const [values, listed, texts] = await Promise.all([
      fetchRecords(this.database, addresses),
      fetchKeys(this.database, [...listings]),
      fetchReadTexts(this.database, readings),
    ]);
    [...listings].forEach(([scope, most], index) => this.list(scope, listed[index] ?? [], most));
    addresses.forEach(([scope, key], index) => this.set(scope, key, values[index]));
    readings.forEach(([scope, key], index) => this.set(scope, key, texts[index]));
    for (const text of texts) this.size += Math.floor((text?.length ?? 0) / RECORD_CHARS);
  }

  private list(scope: string, keys: string[], most: number | null): void {
    const known = this.scopeOf(scope);
    known.probed = true;
    if (keys.length === most) return;
    this.size += keys.length - known.records.size;
    known.records = new Map(keys.map((key) => [key, known.records.get(key) ?? UNREAD]));
    known.whole = true;
  }

  private isOfNewRun(scope: string): boolean {
    return this.newRuns.has(scope.slice(scope.lastIndexOf(":") + 1));
  }

  private known(scope: string): Scope | undefined {
    return this.scopes.get(scope) ?? (this.isOfNewRun(scope) ? this.scopeOf(scope) : undefined);
  }

  private scopeOf(scope: string): Scope {
    let known = this.scopes.get(scope);
    if (!known) {
      this.scopes.set(scope, (known = { records: new Map(), whole: this.isOfNewRun(scope), probed: false }));
      this.size++;
    }
    return known;
  }
}
