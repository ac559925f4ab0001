import { clip, count } from "@/lib/base/text";
import type { Log } from "@/lib/lab/recap/logs";
import type { Recap, RiskGroup, SecretGroup, Sighting } from "@/lib/lab/recap/recap";
import {
  describeAsking,
  describeIncident,
  describeScope,
  describeTally,
  NO_NAMES,
  NO_RISKS,
  NO_SECRETS,
} from "@/lib/lab/recap/wording";
import { quote } from "../connect/quote";
import { inline } from "../output";

/** `flags` are those that the recap was judged with. */
type Shown = { logs: readonly Log[]; flags: string[]; all: boolean };

/** What fits a first look. */
const FIRST = { groups: 6, incidents: 2, secrets: 5, names: 8, problems: 5 };

function commandFor({ log, run, step }: Sighting, { logs, flags }: Shown): string {
  const path = (logs[log]?.path ?? "").replace(/^-/, "./-");
  const place = [...(run > 0 ? ["--run", String(run + 1)] : []), "--step", String(step + 1)];
  return `countersign replay ${[path, ...place, ...flags].map(quote).join(" ")}`;
}

function riskLines(group: RiskGroup, rank: number, shown: Shown): string[] {
  const title = `${String(rank + 1).padStart(2)}. ${group.title} (${describeTally(group)})`;
  if (!shown.all && rank >= FIRST.groups) return [title];
  const listed = shown.all ? group.incidents : group.incidents.slice(0, FIRST.incidents);
  const lines = listed.flatMap((incident) => [
    `    ${shown.all ? incident.says : clip(incident.says, 160)}`,
    `      ${describeIncident(incident)}`,
    `      ${commandFor(incident, shown)}`,
  ]);
  const left = group.times - listed.length;
  return [title, ...lines, ...(shown.all && left > 0 ? [`    And ${count(left, "more call")}.`] : []), ""];
}

function secretLines(group: SecretGroup, shown: Shown): string[] {
  const names = shown.all ? group.names : group.names.slice(0, FIRST.names);
  const more = group.names.length > names.length ? ` and ${group.names.length - names.length} more` : "";
  return [
    `    ${group.source} (${describeTally(group)})`,
    `      ${names.join(", ") || NO_NAMES}${more}`,
    `      ${commandFor(group.at, shown)}`,
  ];
}

export function describeRecap(recap: Recap, shown: Shown): string {
  const { risks, secrets, unlisted } = recap;
  const sources = shown.all ? secrets : secrets.slice(0, FIRST.secrets);
  const left = secrets.length - sources.length + unlisted.secrets;
  return [
    describeScope(recap),
    "",
    "THE RISKIEST THINGS THAT HAPPENED",
    ...(risks.length > 0 ? risks.flatMap((group, rank) => riskLines(group, rank, shown)) : [`    ${NO_RISKS}`]),
    "",
    "SECRETS THAT WERE READ",
    ...(secrets.length > 0 ? sources.flatMap((group) => secretLines(group, shown)) : [`    ${NO_SECRETS}`]),
    ...(left > 0 ? [`    And ${left.toLocaleString("en")} more.`] : []),
    "",
    "HOW OFTEN THE GATE WOULD HAVE ASKED",
    ...describeAsking(recap).map((sentence) => `    ${sentence}`),
    "",
    ...(shown.all ? [] : ["Each command above opens its step. Add --all to list everything."]),
    "To put the gate before your agent, run countersign connect claude-code (or codex, gemini, copilot) in its project.",
  ]
    .filter((line, index, lines) => line !== "" || lines[index - 1] !== "")
    .map(inline)
    .join("\n");
}

export function describeProblems({ problems, unlisted }: Recap, all = false): string[] {
  const listed = all ? problems : problems.slice(0, FIRST.problems);
  const left = problems.length - listed.length + unlisted.problems;
  return [...listed.map(({ message }) => message), ...(left > 0 ? [`And ${count(left, "more problem")}.`] : [])].map(
    (message) => `Warning: ${inline(message)}`,
  );
}
