import { z } from "zod";
import { idSchema, nameSchema } from "@/lib/base/schemas";
import { PARTS } from "./halt-wording";

const all = z.strictObject({ kind: z.literal("all") });
const role = z.strictObject({ kind: z.literal("role"), name: nameSchema });
const tool = z.strictObject({ kind: z.literal("tool"), name: nameSchema });
const run = z.strictObject({ kind: z.literal("run"), name: idSchema });
/** What a run's halt becomes for an untrusted key, whose holder could simply open another run. */
const agent = z.strictObject({ kind: z.literal("agent"), name: idSchema });

/** What a person can halt. Every call in it stops. */
export const wholeScopeSchema = z.discriminatedUnion("kind", [all, role, tool, run, agent]);

/**
 * `uncontained`: only the calls that are not [contained](./containment.ts).
 * `values`: only those that write the halt's values to a tracked file.
 */
const part = { only: z.enum(["uncontained", "values"]).optional() };
export const haltScopeSchema = z.discriminatedUnion("kind", [all, role, tool, run.extend(part), agent.extend(part)]);
export type HaltScope = z.infer<typeof haltScopeSchema>;
export type HaltPart = NonNullable<z.infer<typeof part.only>>;

export const partOf = (scope: HaltScope): HaltPart | undefined => ("only" in scope ? scope.only : undefined);

/** `contained` is missing where that is not known. */
export type HaltSubject = { role: string; tool: string; run: string; agent: string; contained?: true };

/** Halts that stop different parts of one run share a key. */
export function scopeKey(scope: HaltScope): string {
  return scope.kind === "all" ? "all" : `${scope.kind}:${scope.name}`;
}

export function scopesOver({ role, tool, run, agent }: HaltSubject): HaltScope[] {
  return [
    { kind: "all" },
    { kind: "role", name: role },
    { kind: "tool", name: tool },
    { kind: "run", name: run },
    { kind: "agent", name: agent },
  ];
}

export const isOver = (scope: HaltScope, subject: HaltSubject): boolean =>
  scope.kind === "all" || subject[scope.kind] === scope.name;

/** Whether a halt that stands over a call stops it. `writes` are the values that the call puts into tracked files. */
export function stops(
  { only, values = [] }: { only?: HaltPart; values?: readonly string[] },
  { contained, writes = [] }: { contained?: boolean; writes?: readonly string[] },
): boolean {
  if (only === "values") return writes.some((value) => values.includes(value));
  return !(only === "uncontained" && contained);
}

/** Whether a new halt voids an open case. One on values voids none, since no open case is known to write them. */
export function covers(scope: HaltScope, subject: HaltSubject): boolean {
  return isOver(scope, subject) && stops({ only: partOf(scope) }, subject);
}

/** `agent` names the agent of a halted run or key. Without it, the reader is taken to be in that run. */
export function describeWhose(scope: HaltScope, agent?: string): string {
  if (scope.kind === "all") return "everything";
  if (scope.kind === "run") return agent === undefined ? "this run" : `a run of ${agent}`;
  return scope.kind === "agent" ? `every run of ${agent ?? "this agent"}` : `the ${scope.kind} ${scope.name}`;
}

export function describeScope(scope: HaltScope, agent?: string): string {
  const only = partOf(scope);
  return only ? `${PARTS[only].stopped}, in ${describeWhose(scope, agent)}` : describeWhose(scope, agent);
}

/** An untrusted key can open runs at will, so a halt of one is a halt of them all. */
export function runScope(run: { id: string; agent: string; untrusted: boolean }, only?: HaltPart): HaltScope {
  const whose = run.untrusted
    ? ({ kind: "agent", name: run.agent } as const)
    : ({ kind: "run", name: run.id } as const);
  return only ? { ...whose, only } : whose;
}
