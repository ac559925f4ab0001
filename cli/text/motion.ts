import { keyNames } from "@/lib/authority/trust-terms";
import { describeWaived } from "@/lib/authority/waiver-wording";
import type { EndedMotionView, MotionView } from "@/lib/client/views/governance";
import { grantIdOf, type MotionStatement } from "@/lib/schema/statement";
import { inline, quoted } from "../output";

const UNINFORMATIVE = ["v", "ledger", "nonce"];
const ANY_IF_NULL = ["run", "targets"];

const shownOf = (statement: MotionStatement): object =>
  statement.type === "trust-provider"
    ? { type: statement.type, ...statement.trust, keys: keyNames(statement.trust.keys) }
    : statement;

/** The server's sentence, then the statement itself, which is what a signature covers. */
export function describeMotion({ id, says, statement, signatures }: MotionView): string {
  const fields = Object.entries(shownOf(statement)).flatMap(([name, value]) => {
    if (UNINFORMATIVE.includes(name)) return [];
    if (name === "targets" && value === null && statement.type === "waive" && statement.case !== null) return [];
    if (value === null && ANY_IF_NULL.includes(name)) return [`  ${name}: any`];
    if (name === "effects" && statement.type === "waive")
      return ["  effects:", ...(statement.effects ?? []).map((effect) => `    ${describeWaived(effect)}`)];
    // Quoted, so that a comma in one target does not read as two.
    if (Array.isArray(value)) return [`  ${name}: ${value.map((item) => JSON.stringify(item)).join(", ") || "none"}`];
    if (typeof value !== "string" || !value.includes("\n")) return [`  ${name}: ${String(value)}`];
    return [`  ${name}:`, ...quoted(value, "    ")];
  });
  const signers = signatures.map(({ name }) => name).join(", ");
  const kind = statement.type === "waive" ? "waiver" : statement.type === "permit" ? "permit" : undefined;
  const head = kind ? `Motion ${id}, for ${grantIdOf(kind, id)}` : `Motion ${id}`;
  return [head, `  ${says}`, `  signed by ${signers}`, ...fields].map(inline).join("\n");
}

export function describeEnded({ id, status, says, why }: EndedMotionView): string {
  return [`Motion ${id}, ${status}`, `  ${says}`, `  ${why}`].map(inline).join("\n");
}
