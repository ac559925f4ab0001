import { findMarkers } from "@/lib/analysis/scan/secrets/markers";
import { canonical } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import { grants, type Constitution } from "@/lib/policy/constitution";
import type { Tool } from "@/lib/policy/pack";
import { findDescription } from "@/lib/policy/tool-names";
import { hashAction, type Action, type Facts } from "@/lib/schema/action";
import { isShownArgument } from "@/lib/analysis/origin/targets";
import { redactJson } from "@/lib/analysis/scan/redact";
import { Redactor } from "@/lib/analysis/scan/redactor";
import { metSecrets, type Trace } from "@/lib/schema/records/memory";
import type { AgentRecord } from "@/lib/schema/records/runs";
import type { Context } from "./context";

/** Replaces each credential by its marker. */
export function redact<T>({ identity }: Context, value: T): T {
  return redactJson(value, (secret) => identity.key.tag(secret));
}

export function redactorOf({ identity }: Context, known?: readonly Trace[]): Redactor {
  return new Redactor((secret) => identity.key.tag(secret), known);
}

/** The secrets that a run has met. One that is yet to be opened has met none. */
export function tracesIn(state: StateReader, run: string | undefined): Trace[] {
  return run === undefined ? [] : (metSecrets.get(state, run) ?? []);
}

/** One that knows the secrets which the run has met. */
export async function redactorFor(context: Context, run: string): Promise<Redactor> {
  return redactorOf(context, await context.store.read((state) => tracesIn(state, run)));
}

/** The salt is recorded. So the hash of an action that holds a secret is keyed too, or it would confirm a guess. */
export function keyedHashOf({ identity }: Context, action: Action, salt: string): string {
  return hashAction(action, identity.key.tag(`salt\n${salt}`));
}

/** `masked` is the action once redacted. A correction is bound to that, since its signer never had the credentials. */
export function isActionOf(
  context: Context,
  record: { action: string; salt: string; corrects?: string },
  action: Action,
  masked: Action,
): boolean {
  if (record.corrects !== undefined)
    return record.action === hashAction(masked, record.salt) && findMarkers(canonical(action.args)).length === 0;
  return (
    record.action === hashAction(action, record.salt) || record.action === keyedHashOf(context, action, record.salt)
  );
}

export function redactProposal(
  redactor: Redactor,
  { roles }: Constitution,
  agent: AgentRecord,
  sent: { action: Action; facts: Facts },
): { action: Action; facts: Facts; tool?: Tool } {
  const role = roles.get(agent.role);
  const [name, server] = [sent.action.tool, sent.facts.mcp?.server];
  const tool = role && grants(role, name, server) ? findDescription(role.described, name, server) : undefined;
  const { action, facts } = redactor.proposal(sent, isShownArgument(tool));
  return { tool, action, facts: redactor.withKeyedHashes(facts) };
}
