import { describeRate, describeWait } from "@/lib/client/figure-wording";
import { rangeOf, type Period } from "@/lib/client/routes/search-filter";
import type { FiguresView } from "@/lib/client/views/overview";
import { count } from "@/lib/base/text";
import type { CommandInput, Outcome } from "../command";
import { table } from "../output";
import { openSession } from "../session";

type Options = { from?: string; to?: string; period?: Period };

const HEADS = [
  "CALLS",
  "QUESTIONS",
  "PER 100",
  "TO ANSWER",
  "DESTROYED",
  "SENT",
  "UNDONE",
  "WOULD HOLD",
  "WOULD REFUSE",
];

function rowOf(name: string, { counts, questionsPerHundred: rate, answerMs }: FiguresView): string[] {
  const asked = [rate === null ? "-" : describeRate(rate), answerMs === null ? "-" : describeWait(answerMs)];
  const done = [counts.destroyed, counts.sent, counts.undone, counts["would-hold"], counts["would-refuse"]];
  return [name, String(counts.calls), String(counts.questions), ...asked, ...done.map(String)];
}

export async function run({ options: { from, to, period } }: CommandInput<Options>): Promise<Outcome> {
  const { client } = await openSession();
  const now = Date.parse((await client.call("getInstance")).now);
  const range = (from ?? to) ? { from, to } : rangeOf(period ?? "last-7-days", now);
  const answer = await client.call("getOverview", { query: range });
  const { total, people, agents, projects } = answer;
  const rows = [
    rowOf("in all", total),
    ...people.map(({ name, figures }) => rowOf(`person ${name}`, figures)),
    ...agents.map(({ label, owner, figures }) => rowOf(`agent ${label} (${owner.name})`, figures)),
    ...projects.map(({ name, figures }) => rowOf(name === null ? "no project" : `project ${name}`, figures)),
  ];
  const span = `From ${range.from ?? "the first case"} until ${range.to ?? "now"}`;
  return {
    json: { from: range.from ?? null, to: range.to ?? null, ...answer },
    text: `${span}\n\n${table(["", ...HEADS], rows)}`,
    note: total.counts.demo > 0 ? `Not counted: ${count(total.counts.demo, "case")} of the demo.` : undefined,
  };
}
