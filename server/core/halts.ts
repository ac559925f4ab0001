import { forbid } from "@/lib/authority/holder";
import { ownerOf, type Someone } from "@/lib/authority/routing";
import { seesAgent, seesRun } from "@/lib/authority/sight";
import { whyNotStop } from "@/lib/authority/stopping";
import { constitutionInForce } from "@/lib/policy/constitution";
import { sameJson } from "@/lib/base/json";
import { matchesAny } from "@/lib/base/pattern";
import { suggest } from "@/lib/base/suggest";
import { runScope, scopeKey, type HaltScope } from "@/lib/schema/halt";
import { Refusal } from "@/lib/base/errors";
import { agents } from "@/lib/schema/records/runs";
import { halts, standingHalts, type HaltRecord } from "@/lib/schema/records/governance";
import { people } from "@/lib/schema/records/people";
import type { StateReader } from "@/lib/base/state";
import { issueHalt } from "@/lib/gate/halts";
import type { Context } from "../context";
import { newId } from "../ids";
import { findRun } from "../lookup";
import { redact } from "../redact";

export function haltByPerson(context: Context, by: string, asked: HaltScope, given: string): Promise<HaltRecord> {
  const reason = redact(context, given);
  const id = newId("halt");
  return context.store.write((tx) => {
    const person = people.require(tx, by);
    const scope = resolveScope(tx, person, asked);
    const key = scope.kind === "run" ? findRun(tx, scope.name).agent : scope.kind === "agent" ? scope.name : undefined;
    forbid(whyNotStop(tx, person, key));
    const standing = halts.requireAll(tx, standingHalts.get(tx, scopeKey(scope))?.map((halt) => halt.id) ?? []);
    // The same request, sent again.
    const same = standing.find((halt) => halt.by === by && halt.reason === reason && sameJson(halt.scope, scope));
    if (same) return same;
    const agent = key !== undefined && ownerOf(tx, key)?.id === by ? key : undefined;
    issueHalt(tx, {
      halt: id,
      scope,
      by,
      agent,
      run: asked.kind === "run" ? asked.name : undefined,
      blobs: { reason },
    });
    return halts.require(tx, id);
  });
}

/** A halt on a misspelt name would stop nothing while its author believed that it had. */
function resolveScope(state: StateReader, person: Someone, scope: HaltScope): HaltScope {
  const { roles } = constitutionInForce(state);
  const unknown = (name: string, known: Iterable<string>): Refusal =>
    new Refusal("not_found", `There is no ${scope.kind} "${name}". ${suggest(name, known)}`);
  switch (scope.kind) {
    case "all":
      return scope;
    case "run": {
      const run = findRun(state, scope.name);
      if (!seesRun(state, person, run)) throw new Refusal("not_found", "There is no such run.");
      return runScope(run);
    }
    case "agent": {
      const seen = agents.all(state).flatMap(({ id }) => (seesAgent(state, person, id) ? [id] : []));
      if (!seen.includes(scope.name)) throw unknown(scope.name, seen);
      return scope;
    }
    case "role":
      if (!roles.has(scope.name)) throw unknown(scope.name, roles.keys());
      return scope;
    case "tool": {
      const tools = new Set(
        [...roles.values()].flatMap((role) => [...role.described.map(({ name }) => name), ...role.tools]),
      );
      if (!matchesAny([...tools], scope.name)) throw unknown(scope.name, tools);
      if (scope.name.includes("*")) throw new Refusal("bad_request", "Halt one tool by its whole name, or a role.");
      return scope;
    }
  }
}
