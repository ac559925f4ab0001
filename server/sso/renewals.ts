import { and, eq, gt, inArray, isNotNull, lt, lte, ne, or } from "drizzle-orm";
import { DAY_MS, shifted } from "@/lib/base/time";
import type { ProviderRecord } from "@/lib/schema/records/people";
import type { Context } from "../context";
import { renewals } from "../database/schema";
import { seal } from "../identity/sealing";

// When the provider last vouched for each person, and the refresh token with which to ask it again.

export type Renewal = typeof renewals.$inferSelect;

/** So three tries in a row can fail before anyone lapses. */
const TRIES = 4;
const LONGEST_PAUSE_MS = 15 * 60_000;
/** Longer than a renewal can take, so that no refresh token is spent twice. */
const LEASE_MS = 60_000;
const KEPT_MS = 30 * DAY_MS;

const nextTry = ({ now }: Context, { trust }: ProviderRecord): string =>
  shifted(now(), Math.min((trust.withinSeconds * 1000) / TRIES, LONGEST_PAUSE_MS));

const whose = ({ trust }: ProviderRecord, person: string): string =>
  JSON.stringify([trust.issuer, trust.clientId, person]);

const sealed = ({ identity }: Context, trusted: ProviderRecord, person: string, token: string): string =>
  seal(`${whose(trusted, person)}\n${token}`, identity.key.sealing.publicKey);

/** Nothing for a token that was given to another client, by another provider or for another person. */
export function refreshTokenOf({ identity }: Context, trusted: ProviderRecord, row: Renewal): string | undefined {
  const [owner, token] = row.token === null ? [] : identity.key.sealing.open(row.token).split("\n");
  return owner === whose(trusted, row.person) ? token : undefined;
}

/** After a sign-in. With no new refresh token, the last one stays. */
export async function noteSignIn(
  context: Context,
  trusted: ProviderRecord,
  person: string,
  given?: string,
): Promise<void> {
  const token = given === undefined ? undefined : sealed(context, trusted, person, given);
  const set = { token, motion: trusted.motion, vouchedAt: context.now(), due: nextTry(context, trusted) };
  await context.database.db
    .insert(renewals)
    .values({ person, ...set })
    .onConflictDoUpdate({ target: renewals.person, set });
}

/** Takes some of those whose turn has come, or who were last asked under other terms. No other node gets them. */
export function claimDue(
  { database: { db }, now }: Context,
  { motion }: ProviderRecord,
  most: number,
): Promise<Renewal[]> {
  const isDue = and(isNotNull(renewals.token), or(lte(renewals.due, now()), ne(renewals.motion, motion)));
  const first = db.select({ person: renewals.person }).from(renewals).where(isDue).orderBy(renewals.due).limit(most);
  return db
    .update(renewals)
    .set({ motion, due: shifted(now(), LEASE_MS) })
    .where(and(inArray(renewals.person, first), isDue))
    .returning();
}

type Outcome = { token?: string | null; vouchedAt?: string };

/** Ends a claim. False if the person has signed in meanwhile, which is the later word. */
export async function settle(
  context: Context,
  trusted: ProviderRecord,
  row: Renewal,
  outcome: Outcome,
): Promise<boolean> {
  const token = outcome.token && sealed(context, trusted, row.person, outcome.token);
  const settled = await context.database.db
    .update(renewals)
    .set({ ...outcome, token, due: nextTry(context, trusted) })
    .where(and(eq(renewals.person, row.person), eq(renewals.token, row.token ?? "")))
    .returning();
  return settled.length > 0;
}

export async function vouchedSince({ database }: Context, time: string): Promise<Set<string>> {
  const rows = await database.db.select({ person: renewals.person }).from(renewals).where(gt(renewals.vouchedAt, time));
  return new Set(rows.map(({ person }) => person));
}

/** Nobody's token is tried for ever. Whoever comes back later signs in. */
export async function pruneRenewals({ database, now }: Context): Promise<void> {
  await database.db.delete(renewals).where(lt(renewals.vouchedAt, shifted(now(), -KEPT_MS)));
}
