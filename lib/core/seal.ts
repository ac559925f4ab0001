import type { Json } from "@/lib/encoding/json";
import type { StateReader } from "@/lib/state/state";
import type { Read } from "./evidence";

const idOf = (scope: string, key?: string): string => (key === undefined ? scope : `${scope}\0${key}`);

/** Notes every read of a state, absences included. */
export class Recorder implements StateReader {
  private readonly seen = new Map<string, Read>();

  constructor(private readonly state: StateReader) {}

  get(scope: string, key: string): unknown {
    const value = this.state.get(scope, key) as Json | undefined;
    this.seen.set(idOf(scope, key), value === undefined ? { scope, key } : { scope, key, value });
    return value;
  }

  keys(scope: string): string[] {
    const keys = this.state.keys(scope);
    this.seen.set(idOf(scope), { scope, keys });
    return keys;
  }

  get reads(): Read[] {
    return [...this.seen.values()];
  }
}

/** The state as a case saw it. What the case never read is not absent but unknown, so asking for it throws. */
export class SealedState implements StateReader {
  /** What was asked for in vain. A rule may catch the error, so it is noted too. */
  readonly lacking = new Set<string>();
  private readonly reads: Map<string, Read>;

  constructor(reads: readonly Read[]) {
    this.reads = new Map(reads.map((read) => [idOf(read.scope, "key" in read ? read.key : undefined), read]));
  }

  get(scope: string, key: string): unknown {
    const read = this.reads.get(idOf(scope, key));
    if (!read || !("key" in read)) throw this.lack(`${scope}/${key}`);
    return read.value;
  }

  keys(scope: string): string[] {
    const read = this.reads.get(idOf(scope));
    if (!read || !("keys" in read)) throw this.lack(`the keys of ${scope}`);
    return read.keys;
  }

  private lack(what: string): Error {
    this.lacking.add(what);
    return new Error(`the sealed evidence does not hold ${what}`);
  }
}
