import { isRefusal, isTransient, messageOf } from "@/lib/base/errors";
import { clip } from "@/lib/base/text";
import { pause } from "@/lib/base/time";
import { describeAgent } from "@/lib/client/case-wording";
import type { Client } from "@/lib/client/client";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import type { Outcome } from "./command";
import { allHolds } from "./holds";
import { inline, print, warn } from "./output";
import { signedIn, type Session } from "./session";
import { describeLoss } from "./text/losses";

const LOOK_MS = 500;
const ANSWER_MS = 15_000;

/** The cases that have been told as held and not yet as settled, and the losses that have been told. */
type Told = { holds: Set<string>; losses: Set<string> };

/** Prints each change once, until its reader leaves. It waits for a server that is down, and never starts one. */
export async function watchInbox(first: Session, json: boolean | undefined): Promise<undefined> {
  const told: Told = { holds: new Set(), losses: new Set() };
  let session: Session | undefined = first;
  let isDown = false;
  warn(`Watching the inbox at ${first.url}. Press Ctrl-C to stop.`);
  const left = new AbortController();
  process.stdout.on("error", () => left.abort());
  while (!left.signal.aborted) {
    const signal = AbortSignal.timeout(ANSWER_MS);
    try {
      session ??= await signedIn(first.url, first.signer);
      for await (const change of changesIn(session.client, told, signal)) print(change, json);
      if (isDown) warn("The server is back.");
      isDown = false;
    } catch (error) {
      // A session lasts hours. If it is the key that has ended, signing in again says so.
      if (session && isRefusal(error) && error.code === "unauthenticated") session = undefined;
      else if (!signal.aborted && !isTransient(error)) throw error;
      else if (!isDown) {
        warn(`${signal.aborted ? "The server does not answer." : messageOf(error)} Waiting for it…`);
        isDown = true;
      }
    }
    await pause(LOOK_MS);
  }
}

async function* changesIn(client: Client, told: Told, signal: AbortSignal): AsyncGenerator<Outcome> {
  const holds = new Map((await allHolds(client, { signal })).map((held) => [held.id, held]));
  for (const id of [...told.holds].filter((id) => !holds.has(id))) {
    // A restored backup may lack the case.
    const [view] = (await client.call("listCases", { query: { case: id }, signal })).cases;
    if (view?.status === "held") continue;
    told.holds.delete(id);
    if (view) yield { json: { type: "settled", case: view }, text: lineOf(view) };
  }
  for (const held of [...holds.values()].filter(({ id }) => !told.holds.has(id))) {
    told.holds.add(held.id);
    const more = [held.because, held.url].flatMap((line) => (line ? `  ${inline(clip(line, 300))}` : []));
    yield { json: { type: "held", case: held }, text: [lineOf(held), ...more].join("\n") };
  }
  const { losses } = await client.call("listLosses", { query: { limit: 100 }, signal });
  for (const loss of losses.filter((one) => !told.losses.has(one.case.id)).reverse()) {
    const { now } = await client.call("getInstance", { signal });
    told.losses.add(loss.case.id);
    yield { json: { type: "loss", loss }, text: describeLoss(loss, Date.parse(now)) };
  }
}

function lineOf(view: CaseSummaryView): string {
  const { state, id, role, says } = view;
  return inline(`${state.name.padEnd(8)}  ${id}  ${role}  ${clip(says, 120)}  (${describeAgent(view)})`);
}
