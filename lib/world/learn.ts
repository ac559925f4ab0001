import type { Variables } from "@/lib/constitution/cel/environment";
import type { Binding } from "@/lib/constitution/constitution";
import { learnedRanks } from "@/lib/state/records/constitution";
import type { State, StateReader } from "@/lib/state/state";
import type { WorldChange } from "./change";
import { operate } from "./operations";
import type { World } from "./world";

/** Lower is more trusted. A tool that `sources` does not list comes last. */
function rankOf({ pack, tool }: Binding): number {
  const rank = pack.source.sources.indexOf(tool?.name ?? "");
  return rank < 0 ? Number.MAX_SAFE_INTEGER : rank;
}

const placesAbove = (path: readonly string[]): string[] =>
  path.map((_, index) => JSON.stringify(path.slice(0, index + 1)));

/**
 * Applies a tool's `learns`. What a more trusted source has said, at a path or above or below it, stands.
 * The ranking settles what is true, and permits nothing.
 */
export function learn(
  state: StateReader,
  worlds: Record<WorldChange["in"], World>,
  binding: Binding,
  variables: Variables,
): WorldChange[] {
  const ranks = learnedRanks(binding.pack.name);
  const rank = rankOf(binding);
  const changes: WorldChange[] = [];
  for (const effect of binding.tool?.learns ?? []) {
    for (const step of effect.steps(variables)) {
      const known = step.in === "run" ? [] : placesAbove(step.path).map((place) => ranks.get(state, place));
      const rivals = [...known.map((one) => one?.here), known.at(-1)?.below];
      if (!rivals.some((rival) => rival !== undefined && rival < rank)) changes.push(operate(worlds[step.in], step));
    }
  }
  return changes;
}

export function recordRanks(state: State, binding: Binding, changes: readonly WorldChange[]): void {
  const ranks = learnedRanks(binding.pack.name);
  const rank = rankOf(binding);
  for (const { path } of changes.filter((change) => change.in === "world")) {
    placesAbove(path).forEach((place, index) => {
      const known = ranks.get(state, place);
      const update = index === path.length - 1 ? { here: rank } : { below: Math.min(rank, known?.below ?? rank) };
      ranks.set(state, place, { ...known, ...update });
    });
  }
}
