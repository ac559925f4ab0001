import type { State, StateReader } from "@/lib/state/state";
import type { Database } from "../database/database";
import { fetchKeys, fetchRecords, type Address } from "./record-rows";

export type Attempt<T> = { value: T } | { error: unknown };

/**
 * Lets synchronous code read a database. A record that is not here yet reads as absent and is noted;
 * the caller throws that run away, fetches all that was noted in one query, and runs the code again.
 */
export class RecordCache implements State {
  private readonly wanted = new Map<string, Address>();
  private readonly wantedListings = new Set<string>();
  private misses = 0;

  constructor(
    private readonly database: Database,
    private readonly records = new Map<string, unknown>(),
    private readonly listings = new Map<string, Set<string>>(),
  ) {}

  get size(): number {
    return this.records.size;
  }

  get(scope: string, key: string): unknown {
    const id = `${scope}\0${key}`;
    const value = this.records.get(id);
    if (value === undefined && !this.records.has(id)) {
      this.misses++;
      this.wanted.set(id, [scope, key]);
    }
    return value;
  }

  keys(scope: string): string[] {
    const listing = this.listings.get(scope);
    if (listing) return [...listing].sort();
    this.misses++;
    this.wantedListings.add(scope);
    return [];
  }

  /** Only for what is already committed. */
  set(scope: string, key: string, value: unknown): void {
    this.records.set(`${scope}\0${key}`, value);
    if (value === undefined) this.listings.get(scope)?.delete(key);
    else this.listings.get(scope)?.add(key);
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
    const probe = new RecordCache(this.database, this.records, this.listings);
    const attempt = probe.attempt(() => code(probe));
    return attempt && "value" in attempt ? attempt.value : undefined;
  }

  async fetch(): Promise<void> {
    const wanted = [...this.wanted];
    const scopes = [...this.wantedListings];
    this.wanted.clear();
    this.wantedListings.clear();
    const addresses = wanted.map(([, address]) => address);
    const values = addresses.length > 0 ? await fetchRecords(this.database, addresses) : [];
    wanted.forEach(([id], index) => this.records.set(id, values[index]));
    for (const scope of scopes) this.listings.set(scope, new Set(await fetchKeys(this.database, scope)));
  }
}
