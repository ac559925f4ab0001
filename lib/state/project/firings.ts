import { constitutionInForce } from "@/lib/constitution/in-force";
import type { Pack } from "@/lib/constitution/pack";
import { firings } from "../records/constitution";
import type { State } from "../state";

type Fired = { role: string; tool: string; rules: string[] };

/** It goes by the header alone, so an erasure changes no count. */
export function countFirings(state: State, fired: Fired): void {
  for (const rule of fired.rules) {
    const packs = packsBehind(state, fired, rule);
    for (const key of packs.length > 0 ? packs.map(({ name }) => `${name}/${rule}`) : [rule])
      firings.set(state, key, (firings.get(state, key) ?? 0) + 1);
  }
}

/** None for a rule of the core. Like a waiver, it takes two rules of one id that bind the same call for one. */
function packsBehind(state: State, { role, tool }: Fired, rule: string): Pack[] {
  const constitution = constitutionInForce(state);
  const hasRule = ({ rules, invariants }: Pack): boolean => [...rules, ...invariants].some(({ id }) => id === rule);
  const caller = constitution.roles.get(role);
  const bound = caller ? constitution.bind(caller, tool).packs.filter(hasRule) : [];
  // A subagent's role can bring in a pack that does not bind the run's own.
  return bound.length > 0 ? bound : [...constitution.packs.values()].filter(hasRule);
}
