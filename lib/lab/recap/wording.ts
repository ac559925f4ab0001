import { count } from "@/lib/base/text";
import type { Incident, Recap, RiskGroup, SecretGroup } from "./recap";

// A recap as people read it, in the Lab and in a terminal.

export const NO_SESSIONS =
  "No agent's log was found there. Claude Code keeps its logs in ~/.claude/projects, and Codex in ~/.codex/sessions.";
export const NO_RISKS = "Nothing that the gate would have stopped.";
export const NO_SECRETS = "None was found.";
export const NO_NAMES = "A call opened it. The log shows none of its secrets.";

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const dayOf = (time: string): string => DAY.format(new Date(time));

function periodOf({ from, to }: { from?: string; to?: string }): string[] {
  return from === undefined || to === undefined ? [] : [[...new Set([dayOf(from), dayOf(to)])].join(" to ")];
}

function projectsOf(projects: readonly string[]): string {
  return projects.length > 3 ? count(projects.length, "project") : projects.toSorted().join(", ");
}

const times = (amount: number): string => ["once", "twice"][amount - 1] ?? count(amount, "time");
const callsOf = ({ calls }: Recap): number => Object.values(calls).reduce((sum, one) => sum + one, 0);

/** "166 sessions in 3 projects, with 12,274 calls, 2 Feb 2026 to 1 Jul 2026." */
export function describeScope(recap: Recap): string {
  const { sessions, subagents, projects, otherFiles } = recap;
  const who = count(sessions, "session") + (subagents > 0 ? ` and ${count(subagents, "subagent")}` : "");
  const parts = [`${who} made ${count(callsOf(recap), "call")} in ${count(projects.length, "project")}`];
  const others = otherFiles > 0 ? ` Passed over: ${count(otherFiles, "file")} of another kind.` : "";
  return `${[...parts, ...periodOf(recap)].join(", ")}.${others}`;
}

/** How often the gate would have asked, and then the rest. */
export function describeAsking(recap: Recap): [string, ...string[]] {
  const { calls, heldOnce, quiet, sessions, subagents } = recap;
  const share = ((100 * calls.held) / callsOf(recap)).toLocaleString("en", { maximumSignificantDigits: 2 });
  const runs = subagents > 0 ? "sessions and subagents" : sessions === 1 ? "session" : "sessions";
  return [
    calls.held === 0
      ? "The gate would never have asked you."
      : `The gate would have asked you ${times(calls.held)}, on ${share}% of calls.`,
    ...(heldOnce < calls.held ? [`Had you allowed each thing for the rest of its session: ${times(heldOnce)}.`] : []),
    ...(calls.denied > 0 ? [`It would have refused ${count(calls.denied, "call")} outright.`] : []),
    ...(calls.halted > 0 ? [`A halt would have stopped ${count(calls.halted, "call")}.`] : []),
    `${quiet.toLocaleString("en")} of ${(sessions + subagents).toLocaleString("en")} ${runs} would have run undisturbed.`,
  ];
}

/** "12 times · shop, blog · 2 Feb 2026 to 1 Jul 2026" */
export function describeTally(group: RiskGroup | SecretGroup): string {
  return [times(group.times), projectsOf(group.projects), ...periodOf(group)].join(" · ");
}

const WOULD = { allowed: "would pass", held: "would ask", denied: "would refuse", halted: "would halt" };

/** "shop · 2 Feb 2026 · the gate would ask" */
export function describeIncident({ project, time, status, failed }: Incident): string {
  const when = time === undefined ? [] : [dayOf(time)];
  return [project, ...when, `the gate ${WOULD[status]}`, ...(failed ? ["the call failed"] : [])].join(" · ");
}
