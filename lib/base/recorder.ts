import { z } from "zod";
import type { Json } from "./json";
import { jsonSchema } from "./schemas";
import type { StateReader } from "./state";

/** One look at the state: a record (no `value` means that it was absent), or the keys of a scope. */
export const readSchema = z.union([
  z.object({ scope: z.string(), key: z.string(), value: jsonSchema.optional() }),
  z.object({ scope: z.string(), keys: z.array(z.string()) }),
]);
export type Read = z.infer<typeof readSchema>;

/** Notes every read of a state, absences included. */
export class Recorder implements StateReader {
  /** Each once, in the order in which they were first made. */
  readonly reads: Read[] = [];
  /** The keys read in each scope, with null for the list of them. */
  private readonly seen = new Map<string, Set<string | null>>();

  constructor(private readonly state: StateReader) {}

  get(scope: string, key: string): unknown {
    const value = this.state.get(scope, key) as Json | undefined;
    if (this.isFirst(scope, key)) this.reads.push(value === undefined ? { scope, key } : { scope, key, value });
    return value;
  }

  keys(scope: string): string[] {
    const keys = this.state.keys(scope);
    if (this.isFirst(scope, null)) this.reads.push({ scope, keys });
    return keys;
  }

  private isFirst(scope: string, key: string | null): boolean {
    const keys = this.seen.get(scope);
    if (keys?.has(key)) return false;
    this.seen.set(scope, (keys ?? new Set<string | null>()).add(key));
    return true;
  }
}

/** The state as a case saw it. What the case never read is not absent but unknown, so asking for it throws. */
export class RecordedState implements StateReader {
  /** What was asked for in vain. A rule may catch the error, so it is noted too. */
  readonly lacking = new Set<string>();
  /** By scope and key, with null for the list of keys. */
  private readonly reads = new Map<string, Map<string | null, Read>>();

  constructor(reads: readonly Read[]) {
    for (const read of reads) {
      let inScope = this.reads.get(read.scope);
      if (!inScope) this.reads.set(read.scope, (inScope = new Map<string | null, Read>()));
      inScope.set("key" in read ? read.key : null, read);
    }
  }

  get(scope: string, key: string): unknown {
    const read = this.reads.get(scope)?.get(key);
    if (!read || !("key" in read)) throw this.lack(`${scope}/${key}`);
    return read.value;
  }

  keys(scope: string): string[] {
    const read = this.reads.get(scope)?.get(null);
    if (!read || !("keys" in read)) throw this.lack(`the keys of ${scope}`);
    return read.keys;
  }

  private lack(what: string): Error {
    this.lacking.add(what);
    return new Error(`the recorded evidence does not hold ${what}`);
  }
}
