import { isJsonObject } from "@/lib/base/json";
import { isOfItem, type WorldChange } from "@/lib/schema/change";
import type { Decision } from "@/lib/schema/decision";
import { passageSchema } from "@/lib/schema/origin";
import type { Insight } from "./sight";

// Takes out of a case what its reader does not see.

/** What a call writes is its own. What was there before, and so a running total too, may be anyone's. */
export function changesShown(changes: readonly WorldChange[], insight: Insight): WorldChange[] {
  return changes.map((change) => {
    if (insight[change.in] || change.op === "append") return change;
    const { op, path, value } = change;
    return { op, in: change.in, path, value, after: op === "set" ? value : undefined, withheld: true };
  });
}

/** Giving a change back writes what was there before. So of a value or a lost item, only the place is shown. */
export function undoShown(undo: readonly WorldChange[], insight: Insight): WorldChange[] {
  return changesShown(undo, insight).map((change): WorldChange => {
    const isOwn = change.op === "add" || (change.op === "remove" && isOfItem(change));
    return insight[change.in] || isOwn ? change : { op: "set", in: change.in, path: change.path, withheld: true };
  });
}

/** A passage may be of a hidden case's result. It then keeps only the words that were found in it. */
export function passagesShown<T>(within: T, { run }: Insight): T {
  if (run || within === undefined) return within;
  return JSON.parse(JSON.stringify(within), (_, value: unknown) => {
    const passage = isJsonObject(value) && "offset" in value && passageSchema.safeParse(value).data;
    if (!passage) return value;
    const { text, offset, start, end, encoding } = passage;
    const found = text.slice(start, end).toWellFormed();
    return { ...passage, text: found, offset: encoding ? offset : offset + start, start: 0, end: found.length };
  }) as T;
}

export function decisionShown(decision: Decision, insight: Insight): Decision {
  const { diff } = decision;
  return passagesShown({ ...decision, diff: { ...diff, world: changesShown(diff.world, insight) } }, insight);
}
