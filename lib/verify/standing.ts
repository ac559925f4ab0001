import { hasLapsed } from "@/lib/authority/needs";
import { ONLY, type State, type Table } from "@/lib/base/state";
import { amendments, constitutions, halts, inForce, packSources, waivers } from "@/lib/schema/records/governance";
import { invitations, joinedMotions, motions, pendingMotions } from "@/lib/schema/records/people";

/** The governed state as far as it still matters: people, keys, packs, halts, and what is live or pending. */
export class Standing implements State {
  private readonly scopes = new Map<string, Map<string, unknown>>();

  get(scope: string, key: string): unknown {
    return this.scopes.get(scope)?.get(key);
  }

  keys(scope: string): string[] {
    return [...(this.scopes.get(scope)?.keys() ?? [])].sort();
  }

  set(scope: string, key: string, value: unknown): void {
    const records = this.scopes.get(scope) ?? new Map<string, unknown>();
    this.scopes.set(scope, records);
    if (value === undefined) records.delete(key);
    else records.set(key, value);
  }

  /** Drops what no later entry can lean on. */
  forgetPast(now: string): void {
    this.keep(waivers, ({ expiresAt, revoked }) => !revoked && expiresAt > now);
    this.keep(invitations, ({ expiresAt }) => expiresAt > now);
    const granted = [...waivers.all(this), ...invitations.all(this)];
    const backing = new Set(granted.flatMap((grant) => ("motion" in grant ? [grant.motion] : [])));
    this.keep(motions, (motion) => (motion.carried ? backing.has(motion.id) : !hasLapsed(motion, now)));
    this.keep(halts, ({ retracted }) => !retracted);
    const packs = Object.values(inForce.get(this, ONLY)?.packs ?? {});
    this.keep(packSources, (_, hash) => packs.includes(hash));
    for (const { scope } of [amendments, constitutions, joinedMotions, pendingMotions]) this.scopes.delete(scope);
  }

  private keep<T>({ scope }: Table<T>, matters: (record: T, key: string) => boolean): void {
    const records = this.scopes.get(scope);
    for (const [key, record] of records ?? []) if (!matters(record as T, key)) records?.delete(key);
  }
}
