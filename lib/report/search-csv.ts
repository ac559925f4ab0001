import { stringify } from "csv-stringify/browser/esm/sync";
import { visible } from "@/lib/base/text";
import { describeChanges } from "@/lib/client/changes";
import type { CaseSummaryView, FoundCase } from "@/lib/client/views/cases";

/** What then happened to the action, and to files where they were watched. */
export function outcomeOf({ state, changes }: CaseSummaryView): string {
  return changes ? `${state.outcome}; ${describeChanges(changes)}` : state.outcome;
}

const MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
/** What a spreadsheet would take for a formula, a number, a date or a truth value; or drop, as it may an apostrophe. */
const NOT_TEXT = new RegExp(
  `^(?:[\\s=+\\-@＝＋－＠'#]|[(.,\\p{Sc}\\s]*\\p{Nd}|(?:true|false)\\s*$|(?:${MONTH})[a-z]*\\W*\\d)`,
  "iu",
);

/** One line of text, whatever opens it. A spreadsheet that splits at semicolons starts a cell after each. */
export function textCell(text: string): string {
  const line = visible(text.replace(/\r?\n/g, "↵").replaceAll("\t", "⇥")).replace(/;(?=[ "]*[=+\-@＝＋－＠])/g, ";'");
  return NOT_TEXT.test(line) ? `'${line}` : line;
}

const list = (items: readonly string[]): string => textCell(items.join(", "));

const COLUMNS: Record<string, (found: FoundCase) => string | number> = {
  time: ({ time }) => time,
  case: ({ id }) => id,
  run: ({ run }) => run,
  role: ({ role }) => textCell(role),
  tool: ({ tool }) => textCell(tool),
  kind: ({ kind }) => kind ?? "",
  destructive: ({ destructive }) => (destructive ? "yes" : "no"),
  action: ({ says }) => textCell(says),
  status: ({ status }) => status,
  rules: ({ rules }) => list(rules),
  because: ({ because }) => textCell(because ?? ""),
  approval: ({ state }) => textCell(state.decision),
  signers: ({ signatures }) => list(signatures.map((one) => (one.void ? `${one.name} (void)` : one.name))),
  waivers: ({ waivers }) => list(waivers),
  waiver_signers: ({ waivedBy }) => list(waivedBy.flatMap(({ by }) => by.map(({ name }) => name))),
  outcome: (found) => textCell(outcomeOf(found)),
  closing_reason: ({ closed }) => textCell(closed?.reason ?? ""),
  entry: ({ seq }) => seq,
  url: ({ url }) => url,
  owner: ({ owner }) => textCell(owner.name),
  owner_id: ({ owner }) => owner.id,
  agent: ({ agent }) => agent,
  agent_label: ({ agentLabel }) => textCell(agentLabel),
  project: ({ project }) => textCell(project ?? ""),
  state: ({ state }) => state.name,
};

/** Excel reads a file as UTF-8 only after a byte order mark. */
export const CASES_HEADER = `\uFEFF${Object.keys(COLUMNS).join(",")}\r\n`;

export function casesCsv(cases: readonly FoundCase[]): string {
  const rows = cases.map((found) => Object.values(COLUMNS).map((cell) => cell(found)));
  return stringify(rows, { record_delimiter: "windows" });
}
