import type { Someone } from "@/lib/authority/routing";
import { seesCase, seesEverything, seesHalt, seesRun } from "@/lib/authority/sight";
import { Refusal } from "@/lib/base/errors";
import type { RouteSight } from "@/lib/client/routes/route";
import type { Context } from "../context";
import { findCase, findHalt, findRun } from "../lookup";

const WHOLE =
  "This draws on everyone's work, and you see only part of it. Ask an auditor, a security officer or an owner. " +
  "A search, and its spreadsheet, has the cases that you see.";

/** Runs before every handler that a person calls. What they do not see is refused as if it were not there. */
export async function requireSight({ store }: Context, person: Someone, sight: RouteSight, id: string): Promise<void> {
  if (sight === "common" || sight === "filtered") return;
  await store.read((state) => {
    if (seesEverything(state, person)) return;
    if (sight === "whole") throw new Refusal("forbidden", WHOLE);
    const isSeen = {
      case: () => seesCase(state, person, findCase(state, id)),
      run: () => seesRun(state, person, findRun(state, id)),
      halt: () => seesHalt(state, person, findHalt(state, id)),
    }[sight];
    if (!isSeen()) throw new Refusal("not_found", `There is no such ${sight}.`);
  });
}
