import { Refusal } from "@/lib/errors";
import { ledger, ONLY } from "@/lib/state/records";
import type { Context } from "../context";
import { withoutQuery } from "../log";
import { inTime } from "./in-time";

/** Refuses, with the cause, unless this node could decide a case and check a signature now. */
export async function requireReady({ store, identity, closing }: Context): Promise<void> {
  if (closing.aborted) throw new Refusal("unavailable", "The server is stopping.");
  const recorded = await inTime(store.write((tx) => ledger.require(tx, ONLY))).catch(withoutQuery);
  identity.require(recorded.vkey);
  if (recorded.firstOwner !== null) await identity.firstOwner(recorded);
}
