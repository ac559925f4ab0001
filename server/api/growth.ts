import { setTimeout as sleep } from "node:timers/promises";
import type { Someone } from "@/lib/authority/routing";
import { seesEverything, seesHalt, seesWithin } from "@/lib/authority/sight";
import { halts } from "@/lib/schema/records/governance";
import type { Context } from "../context";
import { listEntries, subjectsIn, type Span } from "../ithz/entries";
import { findSession, type Session } from "../people/sessions";
import { nextChange } from "./long-poll";

const HEARTBEAT_MS = 20_000;
const BETWEEN_EVENTS_MS = 100;
const HALTS_READ = 20;

async function concerns({ store, database }: Context, person: Someone, span: Span): Promise<boolean> {
  if (await store.read((state) => seesEverything(state, person))) return true;
  const subjects = await subjectsIn(database, span);
  // A rule can halt a whole role from within a run that this person does not see.
  const issued = await listEntries(database, { type: "halt.issued", below: span.end, limit: HALTS_READ });
  const ids = issued.flatMap(({ entry }) => (entry.seq >= span.start ? [String(entry.halt)] : []));
  return store.read(
    (state) =>
      subjects.map((subject) => seesWithin(state, person, subject)).some((isSeen) => isSeen !== false) ||
      halts.requireAll(state, ids).some((halt) => seesHalt(state, person, halt)),
  );
}

/** The ledger's size as server-sent events, for as long as the session lasts. Work that they do not see sends none. */
export async function* growth(context: Context, { token }: Session, signal: AbortSignal): AsyncGenerator<string> {
  let known: number | undefined;
  let spokeAt = 0;
  while (!signal.aborted && !context.closing.aborted) {
    const session = await findSession(context, token);
    if (!session) return;
    const { size } = context.store.tree;
    const isNews =
      known === undefined || (size !== known && (await concerns(context, session.person, { start: known, end: size })));
    known = size;
    if (isNews || performance.now() - spokeAt >= HEARTBEAT_MS) {
      yield isNews ? `data: ${JSON.stringify({ size })}\n\n` : ":\n\n";
      spokeAt = performance.now();
    }
    await sleep(BETWEEN_EVENTS_MS);
    const milliseconds = spokeAt + HEARTBEAT_MS - performance.now();
    if (context.store.tree.size === known) await nextChange(context, { milliseconds, signal });
  }
}
