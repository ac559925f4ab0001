import type { Moment, StepView } from "@/lib/client/routes/history";
import { sameJson, type Json } from "@/lib/base/json";
import { describePath, isOfItem, type FileChange, type WorldChange } from "@/lib/schema/change";

/** One place that the run touches. Where only a story can be told of it, `note` stands in for `value`. */
type Place = { name: string; value?: Json; note?: string; changedAt?: number };

/** Moves a call's effects from the entry that spent its capability to the step of its case. They keep their order. */
export function atTheirSteps(moments: readonly Moment[], steps: readonly StepView[]): Moment[] {
  const decided = new Map(steps.flatMap((step) => (step.kind === "case" ? [[step.case.id, step.seq]] : [])));
  return moments.map((moment) => ({ ...moment, seq: decided.get(moment.case ?? "") ?? moment.seq }));
}

/** The places that a run touches at any time, as they stood before the entry `until`. */
export function worldAt(moments: readonly Moment[], until: number): Place[] {
  const places = new Map<string, Place>();
  for (const { seq, diff, lists } of moments) {
    const step = (start: Place, next: (was: Place) => Omit<Place, "name">): void => {
      const was = places.get(start.name) ?? start;
      places.set(
        start.name,
        seq < until ? { ...next(was), name: start.name, changedAt: Math.max(seq, was.changedAt ?? seq) } : was,
      );
    };
    for (const change of diff.world) {
      const name = describePath(change);
      const items = lists?.find((list) => list.name === name)?.items;
      if (isOfItem(change) || (change.withheld && change.op === "add"))
        step(items ? { name, value: items } : { name, note: "unchanged" }, (was) => withItem(was, change));
      else
        step(change.withheld ? { name, note: "unchanged" } : { name, value: change.before }, () =>
          change.op === "set" && change.after === undefined && change.withheld
            ? { note: "given back" }
            : { value: change.after },
        );
    }
    for (const file of diff.files.filter(({ op }) => op !== "read" && op !== "run")) {
      step({ name: file.path, note: file.existed === false ? undefined : "unchanged" }, () => fileAfter(file));
    }
  }
  return [...places.values()];
}

/** Where the list or the total is not known, only what came and went can be told. */
function withItem({ value: list, note, changedAt }: Place, { op, value = null }: WorldChange): Omit<Place, "name"> {
  if (Array.isArray(list)) {
    const at = list.findLastIndex((item) => sameJson(item, value));
    return { value: op === "append" ? [...list, value] : list.filter((_, index) => index !== at) };
  }
  const item = `${op === "remove" ? "−" : "+"} ${JSON.stringify(value)}`;
  const earlier = list === undefined ? note : JSON.stringify(list);
  return { note: changedAt === undefined || earlier === undefined ? item : `${earlier}, ${item}` };
}

function fileAfter({ op, after }: FileChange): Omit<Place, "name"> {
  if (op === "delete" || op === "move") return {};
  if (op === "mkdir") return { note: "a folder" };
  return after === undefined ? { note: "changed" } : { value: after };
}
