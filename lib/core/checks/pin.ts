import { canonical, type Json } from "@/lib/encoding/json";
import { describeFlag, flagsIn, type Flag } from "@/lib/sentinel/flag";
import { definitions, pinsOf } from "@/lib/state/records/upstreams";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";

export const PIN_RULE = "pin";

/** For a diff. The keys are sorted, so that only what changed differs. */
export function definitionText(definition: Json = null): string | null {
  return definition === null ? null : `${JSON.stringify(JSON.parse(canonical(definition)), null, 2)}\n`;
}

/** A model reads every name and text in a definition, however deep in a schema. */
function textsIn(value: Json): string[] {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? [value] : [];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.flatMap(([key, item]) => [key, ...textsIn(item)]);
}

export function steeringIn(definition: Json): Flag | undefined {
  return flagsIn(textsIn(definition).join("\n"), "the definition")[0];
}

/** A hosted tool runs unasked only while its upstream defines it as it was pinned. */
export function checkPin({ state, runRecord: run, facts: { upstream }, action: { tool } }: Candidate): Finding[] {
  if (run.via !== "hosted") return [];
  if (!upstream?.definition)
    return [{ rule: PIN_RULE, effect: "deny", message: `The upstream does not offer ${tool}.` }];
  const pin = pinsOf(upstream.name).get(state, tool);
  if (pin === upstream.definition) return [];

  const pinned = pin === undefined ? null : (definitions.get(state, pin) ?? null);
  const offered = definitions.get(state, upstream.definition) ?? null;
  const flag = steeringIn(offered);
  const what =
    pin === undefined
      ? `${upstream.name} offers ${tool} with a definition that nobody has accepted.`
      : `${upstream.name} has changed the definition of ${tool}.`;
  // The agent is told the message, so the upstream's words stay in the evidence.
  const message = `${what}${flag ? " Its text tries to direct the agent." : ""} Approving this call also pins it.`;
  const evidence = { pinned, offered, ...(flag && { steering: describeFlag(flag) }) };
  return [{ rule: PIN_RULE, effect: "hold", message, evidence }];
}
