import { keyNames, keysNotIn } from "@/lib/authority/trust-terms";
import { messageOf } from "@/lib/base/errors";
import { ONLY } from "@/lib/base/state";
import { MINUTE_MS } from "@/lib/base/time";
import type { ProviderView } from "@/lib/client/routes/sso";
import type { Trust } from "@/lib/schema/provider";
import { provider, type ProviderRecord } from "@/lib/schema/records/people";
import type { Context } from "../context";
import { discover, publishedKeys } from "./discovery";

type Look = Pick<ProviderView, "keysAt" | "newKeys" | "failure">;

/** Pages ask whenever the ledger grows. */
const looks = new WeakMap<Context, { motion: string; time: number; look: Promise<Look> }>();

async function lookAt(trust: Trust): Promise<Look> {
  try {
    const client = await discover(trust);
    const newKeys = keyNames(keysNotIn(trust.keys, await publishedKeys(client)));
    return { keysAt: client.serverMetadata().jwks_uri ?? null, newKeys, failure: null };
  } catch (error) {
    return { keysAt: null, newKeys: [], failure: messageOf(error) };
  }
}

function recentLook(context: Context, { motion, trust }: ProviderRecord): Promise<Look> {
  const time = Date.parse(context.now());
  const last = looks.get(context);
  if (last?.motion === motion && time - last.time < MINUTE_MS) return last.look;
  const look = lookAt(trust);
  looks.set(context, { motion, time, look });
  return look;
}

export async function providerViewOf(context: Context): Promise<ProviderView | null> {
  const trusted = await context.store.read((state) => provider.get(state, ONLY));
  return trusted ? { ...trusted, ...(await recentLook(context, trusted)) } : null;
}
