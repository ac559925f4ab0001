import type { Decision } from "@/lib/schema/decision";
import type { FileReplay } from "./case-replay";

const SHOWN_RECORDS = 5;

const HEARING = {
  applied: "The recorded hearing was applied, and no model was asked.",
  unneeded: "The recorded hearing plays no part in this result.",
  erased: "The court's record was erased, so only the core's decision was replayed.",
};

const OTHER_ANALYSER = "Another analyser found its effects, so it was judged again from the effects as recorded.";

/** The record does not hold up. A difference under another constitution or another core is not that. */
export function isAlarming({ under, outcome, hearing }: FileReplay): boolean {
  return under === "then" && (outcome === "differs" || Boolean(hearing?.faults.length));
}

/** A replay in plain sentences, its answer first. */
export function describeReplay(replay: FileReplay): [answer: string, ...more: string[]] {
  const { hearing, lacking } = replay;
  const more = lacking.length > SHOWN_RECORDS ? ` and ${lacking.length - SHOWN_RECORDS} more` : "";
  return [
    answerOf(replay),
    ...(replay.decision && !replay.analysed ? [OTHER_ANALYSER] : []),
    ...(lacking.length > 0 ? [`Not recorded: ${lacking.slice(0, SHOWN_RECORDS).join(", ")}${more}.`] : []),
    ...(hearing && replay.decision ? [HEARING[hearing.state], ...hearing.faults] : []),
  ];
}

function answerOf({ under, outcome, core, recorded, concluded }: FileReplay): string {
  const then = under === "then";
  switch (outcome) {
    case "identical":
      return `Identical: ${recorded.status}, with the same rules, effects and changes.`;
    case "other-core":
      return core.then < core.now
        ? `Not decided again: an earlier core (${core.then}) decided it, and this is core ${core.now}. Verifying its bundle checks all the rest.`
        : `Not decided again: a later core (${core.then}) decided it, and this is core ${core.now}. Upgrade Countersign.`;
    case "beyond-evidence":
      return "No answer: today's constitution needs records that this case did not record.";
    case "differs": {
      if (!concluded) return "The recorded evidence leads to no decision at all.";
      if (then) return "It differs. The decision does not follow from the recorded evidence.";
      const status =
        concluded.status === recorded.status
          ? `still be ${concluded.status}, with differences`
          : `be ${concluded.status}, and it was ${recorded.status}`;
      return `Today it would ${status}.${core.then === core.now ? "" : " Another core decided it, which may be the cause."}`;
    }
  }
}

type Difference = { field: keyof Decision; recorded: string; replayed: string };

export function differencesIn({ differences, recorded, concluded }: FileReplay): Difference[] {
  if (!concluded) return [];
  return differences.map((field) => ({ field, recorded: textOf(recorded, field), replayed: textOf(concluded, field) }));
}

function textOf(decision: Decision, field: keyof Decision): string {
  if (field === "findings")
    return decision.findings.map(({ rule, effect, message }) => `${effect} (${rule}): ${message}`).join("\n") || "none";
  const value = decision[field] ?? null;
  return typeof value === "string" ? value : JSON.stringify(value);
}
