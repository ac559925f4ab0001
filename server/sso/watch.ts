import { setTimeout as sleep } from "node:timers/promises";
import { refreshTokenGrant, ResponseBodyError, type Configuration } from "openid-client";
import { claimsIn, personIdIn } from "@/lib/authority/provider";
import { isRefusal, Refusal } from "@/lib/base/errors";
import { ONLY } from "@/lib/base/state";
import { shifted } from "@/lib/base/time";
import { people, provider, type ProviderRecord } from "@/lib/schema/records/people";
import type { Context } from "../context";
import { logError, logLine } from "../log";
import { discover, providerFailure } from "./discovery";
import { claimDue, pruneRenewals, refreshTokenOf, settle, vouchedSince, type Renewal } from "./renewals";
import { lapsePerson, takeWord } from "./word";

const TICK_MS = 1000;
const AT_ONCE = 20;

function trustedNow({ store }: Context): Promise<ProviderRecord | undefined> {
  return store.recall((state) => provider.get(state, ONLY));
}

/** Records the lapse of everyone whose time runs out before the next look. It never waits for the provider. */
export async function lapseSilent(context: Context): Promise<void> {
  const trusted = await trustedNow(context);
  if (!trusted) return;
  const since = shifted(context.now(), 2 * TICK_MS - trusted.trust.withinSeconds * 1000);
  const renewed = await vouchedSince(context, since);
  await context.store.write((tx) => {
    for (const { id, vouched } of people.all(tx))
      if (vouched && vouched.time <= since && !renewed.has(id)) lapsePerson(tx, id, "silent");
  });
}

/** Asks the provider about everyone whose turn has come. */
export async function renewDue(context: Context): Promise<void> {
  const trusted = await trustedNow(context);
  while (trusted && !context.closing.aborted) {
    const rows = await claimDue(context, trusted, AT_ONCE);
    if (rows.length === 0) return;
    const client = discover(trusted.trust, context.settings.sso.clientSecret);
    await Promise.allSettled([client]);
    await Promise.all(rows.map((row) => renew(context, trusted, client, row)));
    await pruneRenewals(context);
  }
}

async function renew(
  context: Context,
  trusted: ProviderRecord,
  discovered: Promise<Configuration>,
  row: Renewal,
): Promise<void> {
  const { store, now } = context;
  const asked = now();
  let token: string | null | undefined;
  try {
    const held = refreshTokenOf(context, trusted, row);
    const person = await store.read((state) => people.get(state, row.person));
    if (held === undefined || !person || person.removed) {
      // Someone who has signed in and not joined may yet make a key, and keeps their token.
      await settle(context, trusted, row, held === undefined || person ? { token: null } : {});
      return;
    }

    const client = await discovered;
    const { id_token: word, refresh_token: next } = await refreshTokenGrant(client, held);
    token = next;
    if (word === undefined || personIdIn(claimsIn(word)) !== row.person)
      throw new Refusal("unavailable", "The provider renewed without an ID token for this person.");
    await takeWord(context, trusted, client, word);
    await settle(context, trusted, row, { token, vouchedAt: asked });
  } catch (error) {
    const isRefused = error instanceof ResponseBodyError && error.error === "invalid_grant";
    const isLatest = await settle(context, trusted, row, { token: isRefused ? null : token });
    if (isRefused && isLatest) await store.write((tx) => lapsePerson(tx, row.person, "refused"));
    const { message } = providerFailure(trusted.trust.issuer, error);
    // A refusal for someone's groups is addressed to them, and names them.
    const isUnmapped = isRefusal(error) && error.code === "forbidden";
    if (!isUnmapped) logLine(isRefused ? "info" : "error", `renewing the sign-on of ${row.person}`, message);
  }
}

/** Until shutdown. The two go side by side, so that a provider that hangs holds up no lapse. */
export async function watchProvider(context: Context): Promise<void> {
  async function repeat(doing: string, work: (context: Context) => Promise<void>): Promise<void> {
    let isFailing = false;
    while (await sleep(TICK_MS, true, { signal: context.closing }).catch(() => false)) {
      try {
        await work(context);
        isFailing = false;
      } catch (error) {
        if (!isFailing) logError(doing, error);
        isFailing = true;
      }
    }
  }
  await Promise.all([repeat("recording lapses of sign-on", lapseSilent), repeat("renewing sign-ons", renewDue)]);
}
