import { Refusal } from "@/lib/base/errors";
import { ONLY } from "@/lib/base/state";
import { ledger } from "@/lib/schema/records/governance";
import type { Context } from "../context";
import { hideQuery } from "../database-errors";
import { withinTimeLimit } from "./time-limit";

/** Refuses, with the cause, unless this node could decide a case and check a signature now. */
export async function requireReady({ store, identity, closing }: Context): Promise<void> {
  if (closing.aborted) throw new Refusal("unavailable", "The server is stopping.");
  const recorded = await withinTimeLimit(
    store.requireWritable().then(() => store.write((tx) => ledger.require(tx, ONLY))),
  ).catch(hideQuery);
  identity.require(recorded.vkey);
  if (recorded.firstOwner !== null) await identity.firstOwner(recorded);
}
