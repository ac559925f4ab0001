import type { Decision, Consequence } from "@/lib/schema/decision";
import type { Hearing } from "@/lib/schema/hearing";
import type { Entry } from "@/lib/log/entry";
import type { Event } from "@/lib/schema/event";
import { CALL } from "@/lib/schema/call";
import { sharedIn, type Diff, type WorldChange } from "@/lib/schema/change";
import { ERASED } from "@/lib/schema/erasure";

// A rebuild folds entries whose blobs are gone. Each gets a value that agrees with its header, and whatever is
// made of that value is wiped by the erasure's own entry, just as the real one was.

/** `world` is what the erasure kept of a call. */
export function standInFor(entry: Entry, name: string, world: WorldChange[] = []): unknown {
  switch (name) {
    case CALL: {
      const decision = { ...decisionFor(entry), diff: { world, files: [] } };
      return { evidence: standInFor(entry, "evidence"), decision, request: standInFor(entry, "request") };
    }
    case "opening":
      return { instruction: "", cwd: null, roots: [] };
    case "evidence":
      return { facts: {}, action: { tool: "", args: { seq: entry.seq } } };
    case "decision":
      return decisionFor(entry);
    case "request":
      return { salt: "", requestId: null };
    case "hearing":
      return hearingFor(entry);
    case "flag":
      return { quoted: true };
    case "diff":
      return { world: [], files: [] };
    case "changes":
      return { hash: "" };
    case "answering":
      return { server: "" };
    case "flags":
    case "values":
    case "traces":
    case "written":
    case "learned":
    case "undo":
      return [];
    default:
      return ERASED;
  }
}

function decisionFor({ verdict, status, enforced, blobs }: Entry): Partial<Decision> {
  const refusal: Consequence = status === "halted" ? "halt" : "deny";
  const effect = verdict === "PASS" ? "note" : verdict === "HALT" ? refusal : "hold";
  return {
    enforced: enforced === true,
    findings: [{ rule: "", effect, message: ERASED }],
    says: ERASED,
    targets: [],
    diff: { world: [], files: [] },
    digest: blobs?.decision,
  };
}

function hearingFor({ status }: Entry): Hearing {
  const veto = status === "denied";
  const words = { rule: "", claim: ERASED, quotation: "", alternative: "", exhibit: null };
  return {
    seal: "",
    panel: [],
    faults: [],
    objections: [{ ...words, id: "", seat: "first-opponent", severity: "low", veto }],
    rulings: [{ objection: "", upheld: veto, reason: "" }],
  };
}

/** Once a change to a run's own state is lost, later ones may not apply. The erasure drops that state anyway. */
export function withoutRunState(event: Event): Event {
  const narrowed = (diff?: Diff): Diff => ({ files: diff?.files ?? [], world: sharedIn(diff?.world) });
  if (event.type === "case.decided" && event.redeemed) {
    const { decision } = event.blobs;
    return { ...event, blobs: { ...event.blobs, decision: { ...decision, diff: narrowed(decision.diff) } } };
  }
  if (!event.type.startsWith("capability.") || !("blobs" in event) || !event.blobs) return event;
  const { diff, learned, undo } = event.blobs as { diff?: Diff; learned?: WorldChange[]; undo?: WorldChange[] };
  const changes = { diff: narrowed(diff), learned: sharedIn(learned), undo: sharedIn(undo) };
  return { ...event, blobs: { ...event.blobs, ...changes } } as Event;
}
