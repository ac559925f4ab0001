import { holdingOf, lifts, scopeLike, type HeldCase, type Waived } from "@/lib/authority/waiver-scope";
import { weigh } from "@/lib/judge/weigh";
import type { Decision } from "@/lib/schema/decision";
import type { StagedCase } from "./stage";

/** An approver who signs every hold of one run "for this run", by the rules of a real waiver. */
export class AssumedApprovals {
  private readonly waivers: Waived[] = [];

  constructor(private readonly run: Pick<HeldCase, "run" | "role" | "cwd">) {}

  /** The decision that the agent would get. A hold that nothing covers is signed now, for the calls after it. */
  clear({ id, decision, evidence }: StagedCase): Decision {
    const { status, risk, digest, findings } = decision;
    if (status !== "held" || risk === "high" || risk === "critical") return decision;
    const called = { id, tool: evidence.action.tool, server: evidence.facts.mcp?.server, risk, digest };
    const held: HeldCase = { ...this.run, ...holdingOf(decision), ...called };
    if (held.holds.every((hold) => this.waivers.some((waiver) => lifts(waiver, Infinity, held, hold))))
      return { ...decision, ...weigh(findings.filter(({ effect }) => effect !== "hold")), court: null };
    this.waivers.push({ ...scopeLike(held), case: id });
    return decision;
  }
}
