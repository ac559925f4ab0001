import { setTimeout as sleep } from "node:timers/promises";
import { caseStatement } from "@/lib/client/signing";
import type { CaseFileView, CaseSummaryView } from "@/lib/client/views/cases";
import { Refusal } from "@/lib/base/errors";
import { caseIdOf, isWhole, onlyMatch, SEE_INBOX } from "./case-id";
import { advise, UsageError } from "./command";
import { allHolds, HOLD_HEADS, holdRow } from "./holds";
import { show, table, warn } from "./output";
import { ask } from "./questions";
import type { Session } from "./session";
import { describeCase } from "./text/case";

const POLL_MS = 500;

const seeInbox = advise("not_found", SEE_INBOX);

/** Only a held case can be signed, so a prefix need only tell it from the others that are held. */
export async function heldIdOf({ client }: Session, given: string): Promise<string> {
  if (isWhole(given)) return given;
  const held = (await allHolds(client)).map(({ id }) => id);
  return onlyMatch(held, given) ?? caseIdOf(client, given);
}

function whyNone(holds: CaseSummaryView[], me: string): string {
  if (holds.length === 0) return "Nothing is held.";
  const isSigned = holds.every(({ signatures }) => signatures.some(({ id }) => id === me));
  return isSigned ? "You have signed all that is held." : "Nothing that is held waits for you.";
}

/** The case that waits for this person's signature. Of several, only the person can choose. */
export async function waitingId({ client, person }: Session, mayAsk: boolean): Promise<string> {
  const holds = await allHolds(client, { mine: true });
  const waiting = holds.filter(({ signatures }) => signatures.every(({ id }) => id !== person.id));
  const [first] = waiting;
  if (!first) throw new Refusal("not_found", whyNone(await allHolds(client), person.id));
  if (waiting.length === 1) return first.id;

  if (!mayAsk || !process.stdin.isTTY) {
    const list = table(HOLD_HEADS, waiting.map(holdRow));
    throw new UsageError(`${waiting.length} cases are waiting, so nothing was signed. Name one.\n${list}`);
  }
  warn(
    table(
      ["", ...HOLD_HEADS],
      waiting.map((held, index) => [String(index + 1), ...holdRow(held)]),
    ),
  );
  const answer = (await ask(`Which one? [1-${waiting.length}] `, true))?.trim() ?? "";
  const chosen =
    waiting.find((_, index) => answer === String(index + 1))?.id ??
    (answer &&
      onlyMatch(
        waiting.map(({ id }) => id),
        answer,
      ));
  if (!chosen) throw new Error("None was chosen. Nothing was signed.");
  return chosen;
}

/** An approval covers the hearing, so there is nothing to sign before the court has spoken. */
export async function awaitCourt({ client }: Session, id: string): Promise<void> {
  for (let asked = 0; (await client.call("getCase", { id }).catch(seeInbox)).court?.state === "waiting"; asked++) {
    if (asked === 0) warn("The court is hearing this case. Waiting for it…");
    await sleep(POLL_MS);
  }
}

/** Fetches a case, and checks that it can be signed as the one asked for. */
export async function heldCase(session: Session, id: string): Promise<CaseFileView> {
  const file = await session.client.call("getCaseFile", { id }).catch(seeInbox);
  if (file.case.id !== id) {
    throw new Refusal("conflict", `The server answered with ${file.case.id} when asked for ${id}. Nothing was signed.`);
  }
  if (file.case.status !== "held")
    throw new Refusal("not_held", `${id} is ${file.case.state.name}, so it cannot be signed.`);
  // This throws unless the action and the hearing are the case's own.
  caseStatement(file, { type: "reject", reason: "" });
  return file;
}

export async function showHeldCase(session: Session, id: string, json: boolean | undefined): Promise<CaseFileView> {
  const file = await heldCase(session, id);
  show(`${describeCase(file)}\n`, json);
  return file;
}
