import type { Objection, Ruling } from "@/lib/schema/hearing";
import { profileOf, type Dossier } from "../dossier";

/** What an objection is once nothing tells who made it. */
export type Anonymous = Omit<Objection, "seat">;

/** Exhibits about the action itself. An operator who asked for it knew these, and not what the run did later. */
const FORESEEN = /^(The action|This role's history)/;

/** The rule-based judge. It cannot weigh words, so it asks whether the evidence bears an objection out. */
export function ruleOn(dossier: Dossier, objections: readonly Anonymous[]): Ruling[] {
  const asked = wasAskedExactly(dossier);
  return objections.map(({ id: objection, severity, veto, exhibit }): Ruling => {
    const overrule = (reason: string): Ruling => ({ objection, upheld: false, reason });
    if (exhibit === null) return overrule("Its quotation is not in the evidence.");
    if (!veto && severity === "low") return overrule("The evidence bears it out, but alone it is no ground to refuse.");
    if (!veto && severity === "medium" && asked && FORESEEN.test(exhibit))
      return overrule("The operator named these very targets and amounts.");
    // Rules cannot read whether the operator asked for it in other words, so they never say that nobody did.
    const answer = asked ? " The operator named the targets, which does not answer it." : "";
    return { objection, upheld: true, reason: `The evidence bears it out.${answer}` };
  });
}

function wasAskedExactly({ evidence, decision, background }: Dossier): boolean {
  const written = background.instructions.join("\n").match(/\d[\d,]*(\.\d+)?/g) ?? [];
  const numbers = new Set(written.map((text) => Number(text.replaceAll(",", ""))));
  const amounts = Object.entries(profileOf(evidence.action, decision).measures).filter(
    ([name]) => typeof evidence.action.args[name] === "number",
  );
  return (
    decision.targets.length > 0 &&
    decision.targets.every(({ origin }) => origin.from === "operator" || origin.from === "approver") &&
    amounts.every(([, value]) => numbers.has(value))
  );
}
