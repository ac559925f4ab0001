import { Overlay, type StateReader } from "@/lib/base/state";
import type { Variables } from "@/lib/policy/cel/environment";
import { summaryOf } from "@/lib/policy/cel/expression";
import { Constitution, withGuess, type Binding, type Role } from "@/lib/policy/constitution";
import { viewOf, viewOfJson } from "@/lib/policy/world/lazy-map";
import { operate } from "@/lib/policy/world/operations";
import { World } from "@/lib/policy/world/world";
import { worldsOf, type Worlds } from "@/lib/policy/worlds";
import type { Diff } from "@/lib/schema/change";
import type { Finding } from "@/lib/schema/decision";
import type { Effect } from "@/lib/schema/effect";
import type { Analysis, Proposal } from "@/lib/schema/evidence";
import type { TracedTarget } from "@/lib/schema/origin";
import { runs, type RunRecord } from "@/lib/schema/records/runs";

/** A proposal with its effects and the world that it would produce: what every check looks at. */
export type Candidate = Proposal & {
  state: StateReader;
  runRecord: RunRecord;
  /** Missing when an amendment has removed the run's role. */
  role?: Role;
  binding?: Binding;
  effects: Effect[];
  diff: Diff;
  targets: TracedTarget[];
  /** Why what the call would change could not be worked out. */
  failure?: string;
  /** Missing with the binding. */
  after?: World;
  variables: Variables;
};

export type Found = Omit<Analysis, "says">;
const NOTHING: Found = { effects: [], files: [], targets: [] };

/** The candidate before its pack's updates are applied. Writes to `next` are seen by rules as `after`. */
export function prepare(
  constitution: Constitution,
  state: StateReader,
  proposal: Proposal,
  { effects, files, targets, terminals, failure, guess }: Found = NOTHING,
): { candidate: Candidate; next?: Worlds } {
  const { run, now, action, facts, forbids, releases } = proposal;
  const runRecord = runs.require(state, run);
  const role = constitution.roles.get(runRecord.role);
  const binding = role && withGuess(constitution.bind(role, action.tool, facts.mcp?.server), action.tool, guess);
  const diff = { world: [], files, ...(terminals && { terminals }) };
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
    effects,
    diff,
    targets,
    failure,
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
    files,
    effects: viewOfJson(effects),
  };
  return { candidate, next };
}

/** Applies the tool's updates to a copy of the world. */
export function simulate(constitution: Constitution, state: StateReader, proposal: Proposal, found: Found): Candidate {
  const { candidate, next } = prepare(constitution, state, proposal, found);
  const { binding, diff, variables, failure } = candidate;
  if (!binding?.tool || !next || failure !== undefined) return candidate;
  try {
    for (const update of binding.tool.updates) {
      for (const step of update.steps(variables)) diff.world.push(operate(next[step.in], step));
    }
    return candidate;
  } catch (error) {
    return { ...candidate, diff: { world: [], files: [] }, failure: whyFailed(candidate, error) };
  }
}

/** The errors of CEL that end in a value. */
const QUOTING =
  /^(No such key|Invalid [a-z ]+|integer overflow|bool\(\) conversion error): (?!index out of bounds)(.+)/;

/** The agent is told this. So it quotes the call or a pack, and nothing that was found in the shared world. */
export function whyFailed({ action, facts, now, binding }: Candidate, error: unknown): string {
  const summary = summaryOf(error);
  const [, what, quoted] = QUOTING.exec(summary) ?? [];
  if (what === undefined || quoted === undefined) return summary;
  const known = [JSON.stringify([action, facts, now]), ...(binding?.packs ?? []).map(({ file }) => file.text)];
  return known.some((text) => text.toLowerCase().includes(quoted.toLowerCase())) ? summary : what;
}

/** The findings on each effect in turn. `index` is what a finding's `about` lists. */
export function eachEffect(
  { effects }: Candidate,
  check: (effect: Effect, index: number) => Finding | Finding[] | undefined,
): Finding[] {
  const findings: Finding[] = [];
  effects.forEach((effect, index) => {
    const found = check(effect, index);
    if (found) for (const finding of [found].flat()) findings.push({ about: [index], ...finding });
  });
  return findings;
}

/** The places of the effects that pass a test. */
export function placesOf({ effects }: Candidate, test: (effect: Effect, index: number) => boolean): number[] {
  return effects.flatMap((effect, index) => (test(effect, index) ? [index] : []));
}
