import type { Variables } from "@/lib/constitution/cel/environment";
import { summaryOf } from "@/lib/constitution/cel/expression";
import type { Binding, Constitution, Role } from "@/lib/constitution/constitution";
import type { Pack } from "@/lib/constitution/pack";
import type { Target } from "@/lib/origin/origin";
import { targetsOf } from "@/lib/origin/targets";
import { installsOf, type Install } from "@/lib/sentinel/release";
import type { Hazard } from "@/lib/shell/effects";
import { runs, type RunRecord } from "@/lib/state/records/runs";
import { Overlay, type State, type StateReader } from "@/lib/state/state";
import type { Diff, WorldChange } from "@/lib/world/change";
import { commandEffects } from "@/lib/world/commands";
import { fileChanges } from "@/lib/world/files";
import { viewOf, viewOfJson } from "@/lib/world/lazy-map";
import { operate } from "@/lib/world/operations";
import { World } from "@/lib/world/world";
import type { Proposal } from "./evidence";

/** A proposal with the world that it would produce: what every check looks at. */
export type Candidate = Proposal & {
  state: StateReader;
  runRecord: RunRecord;
  /** Missing when an amendment has removed the run's role. */
  role?: Role;
  binding?: Binding;
  diff: Diff;
  targets: Target[];
  installs: Install[];
  hazards: Hazard[];
  /** Why the tool's effects could not be worked out. */
  failure?: string;
  /** Missing with the binding. */
  after?: World;
  variables: Variables;
};

export type Worlds = Record<WorldChange["in"], World>;

export function worldsOf(state: State, run: string, pack: Pack): Worlds {
  return { world: World.ofPack(state, pack.name), run: World.ofRun(state, run, pack.name, pack.source.run) };
}

/** The candidate before any effect is applied. Writes to `next` are seen by rules as `after`. */
export function prepare(
  constitution: Constitution,
  state: StateReader,
  proposal: Proposal,
): { candidate: Candidate; next?: Worlds } {
  const { run, now, action, facts, forbids, releases } = proposal;
  const runRecord = runs.require(state, run);
  const role = constitution.roles.get(runRecord.role);
  const binding = role && constitution.bind(role, action.tool);
  const candidate: Candidate = {
    run,
    now,
    action,
    facts,
    forbids,
    releases,
    state,
    runRecord,
    role,
    binding,
    diff: { world: [], files: [] },
    targets: [],
    installs: [],
    hazards: [],
    variables: {},
  };
  if (!binding) return { candidate };

  const present = worldsOf(new Overlay(state), run, binding.pack);
  const next = worldsOf(new Overlay(state), run, binding.pack);
  candidate.after = next.world;
  candidate.variables = {
    args: viewOfJson(action.args),
    facts: viewOfJson(facts),
    now: new Date(now),
    before: viewOf(present.world),
    after: viewOf(next.world),
    run: viewOf(present.run, { id: runRecord.id, role: runRecord.role, cwd: runRecord.cwd }),
    files: candidate.diff.files,
  };
  return { candidate, next };
}

/** Applies the tool's effects to a copy of the world. */
export function simulate(constitution: Constitution, state: StateReader, proposal: Proposal): Candidate {
  const { candidate, next } = prepare(constitution, state, proposal);
  const { binding, diff, variables, runRecord: run } = candidate;
  if (!binding?.tool || !next) return candidate;
  try {
    const { args } = proposal.action;
    const scene = { state, run, args, facts: proposal.facts, follows: binding.pack.hasShell };
    const command = commandEffects(binding.tool, scene);
    diff.files.push(...fileChanges(binding.tool.files, scene), ...(command?.files ?? []));
    for (const effect of binding.tool.effects) {
      for (const step of effect.steps(variables)) diff.world.push(operate(next[step.in], step));
    }
    return {
      ...candidate,
      targets: [...targetsOf(binding.tool, args), ...(command?.targets ?? [])],
      installs: command?.installs ?? installsOf(binding.tool, args),
      hazards: command?.hazards ?? [],
    };
  } catch (error) {
    return { ...candidate, diff: { world: [], files: [] }, failure: summaryOf(error) };
  }
}
