import { stringify } from "csv-stringify/browser/esm/sync";
import { names, visible } from "@/lib/base/text";
import { describeChanges } from "@/lib/client/changes";
import type { FoundCase } from "@/lib/client/views/cases";

/** Who let a case through, or who or what did not. */
export function approvalOf({ status, signatures, approvals, waivedBy, enforced, deserved, closed }: FoundCase): string {
  const signed = signatures.length > 0 ? [`signed by ${names(signatures)}`] : [];
  const waived = waivedBy.map(({ kind, by }) =>
    kind === "signed" ? `Waiver signed by ${names(by)}` : `HMAC waiver imported by ${names(by)}`,
  );
  const ended = (how: string): string => [how, ...waived, ...signed].join("; ");
  switch (status) {
    case "allowed":
      if (waived.length > 0) return [...waived, ...signed].join("; ");
      if (signatures.length > 0) return `Approved by ${names(signatures)}`;
      return enforced || deserved === "allowed" ? "Needed no approval" : `Not enforced: would be ${deserved}`;
    case "held":
      return ended(`${signatures.length} of ${approvals} signatures`);
    case "rejected":
      return ended(closed?.by ? `Rejected by ${closed.by.name}` : "Rejected");
    case "expired":
      return ended("Expired");
    case "denied":
      return ended("Denied by the gate");
    case "halted":
      return ended(closed?.by ? `Halted by ${closed.by.name}` : "Halted by the gate");
  }
}

/** What then happened to the action, and to files where they were watched. */
export function outcomeOf(found: FoundCase): string {
  return found.changes ? `${fateOf(found)}; ${describeChanges(found.changes)}` : fateOf(found);
}

function fateOf({ status, capabilityState, closed }: FoundCase): string {
  switch (capabilityState) {
    case null:
      return status === "held" ? "Waiting" : status === "allowed" ? "Not yet collected" : "Did not run";
    case "issued":
      return "Not yet run";
    case "redeemed":
      return "Started, no receipt yet";
    case "completed":
      return "Ran";
    case "failed":
      return "Ran and failed";
    case "unknown":
      return "Started, no receipt came";
    case "expired":
      return "Expired unused";
    case "revoked":
      return closed?.by ? `Revoked by ${closed.by.name}` : "Revoked";
  }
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
  approval: (found) => textCell(approvalOf(found)),
  signers: ({ signatures }) => list(signatures.map(({ name }) => name)),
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
};

/** Excel reads a file as UTF-8 only after a byte order mark. */
export const CASES_HEADER = `\uFEFF${Object.keys(COLUMNS).join(",")}\r\n`;

export function casesCsv(cases: readonly FoundCase[]): string {
  const rows = cases.map((found) => Object.values(COLUMNS).map((cell) => cell(found)));
  return stringify(rows, { record_delimiter: "windows" });
}
