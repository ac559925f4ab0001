import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../context";
import { findSession, type Session } from "../people/sessions";
import { nextChange } from "./long-poll";

const HEARTBEAT_MS = 20_000;
const BETWEEN_EVENTS_MS = 100;

/** The ledger's size as server-sent events, for as long as the session lasts. */
export async function* growth(context: Context, { token }: Session, signal: AbortSignal): AsyncGenerator<string> {
  let sent = -1;
  while (!signal.aborted && !context.closing.aborted && (await findSession(context, token))) {
    const { size } = context.store.tree;
    yield size === sent ? ":\n\n" : `data: ${JSON.stringify({ size })}\n\n`;
    sent = size;
    await sleep(BETWEEN_EVENTS_MS);
    if (context.store.tree.size === sent) await nextChange(context, { milliseconds: HEARTBEAT_MS, signal });
  }
}
