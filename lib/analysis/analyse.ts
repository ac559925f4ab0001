import { own } from "@/lib/base/json";
import { baseName, isWithin } from "@/lib/base/path";
import { homeOf } from "@/lib/base/secret-paths";
import type { StateReader } from "@/lib/base/state";
import { summaryOf } from "@/lib/policy/cel/expression";
import { Constitution, withGuess, type Binding } from "@/lib/policy/constitution";
import { asChosen } from "@/lib/policy/guess/chosen";
import { guessCall } from "@/lib/policy/guess/guess";
import { respelled } from "@/lib/policy/spellings";
import { splitLink } from "@/lib/policy/values/link";
import { valueOf } from "@/lib/policy/values/value";
import type { Action } from "@/lib/schema/action";
import { canBeAskedFor, LABEL, WHOLE_CALL, type Carried, type Effect, type Thing } from "@/lib/schema/effect";
import type { Analysis, Proposal } from "@/lib/schema/evidence";
import { describeFlag, type Origin, type Passage, type Target, type Value } from "@/lib/schema/origin";
import { marksOf } from "@/lib/schema/records/memory";
import { answersToPins, definitions, pinsOf, runs, type RunRecord } from "@/lib/schema/records/runs";
import { askFor, isForbidden } from "./asks/asks";
import { withBranchNamed } from "./asks/push";
import { askForTool } from "./asks/tools";
import { handedEffects } from "./command/handed";
import { carriedByCall, carriedInto, References, type CallInRun } from "./effects/carried";
import { copiesEffects, fileEffect, GIT_HOOK } from "./effects/file";
import { isAtOwnForge } from "./effects/forge";
import { packageName, type Predicted } from "./effects/predicted";
import { withSenders } from "./effects/senders";
import { toolEffects } from "./effects/tool";
import { withUndoElsewhere } from "./files/stakes";
import { harmlessness, speakerOf } from "./harmless";
import { innerEffects, type InnerEffects } from "./inner-effects";
import { idOfValue } from "./origin/facts";
import { namedIn, type Named } from "./origin/named";
import { namedByOperator, originOf } from "./origin/search";
import { targetsOf } from "./origin/targets";
import { termsWritten } from "./origin/trail";
import { steeringIn } from "./scan/flag";
import { sentenceFor } from "./sentence";

/** What a call would do, from the call, its pack, the local facts and what the run has done to its files. */
type Prediction = InnerEffects & { action: Action; named?: Named; failure?: string };

/**
 * Turns a call into effects. It decides nothing, and never throws for a bad call: that is its `failure`.
 *
 * @example
 * analyse(constitution, state, proposal).effects.map(({ operation }) => operation); // ["Bash", "git push"]
 */
export function analyse(constitution: Constitution, state: StateReader, proposal: Proposal): Analysis {
  const run = runs.require(state, proposal.run);
  const { action, facts } = proposal;
  const bindingOf = (role: string): Binding | undefined => constitution.bindingOf(role, action.tool, facts.mcp?.server);
  const under = (binding: Binding | undefined): Analysis => {
    const guess = binding?.infers && guessCall(action, facts);
    return { guess, ...analyseUnder(binding && withGuess(binding, action.tool, guess), state, run, proposal) };
  };
  const binding = bindingOf(run.role);
  const other = typeof facts.subagent === "string" ? bindingOf(facts.subagent) : undefined;
  const isAlike = !other || (other.tool?.pack === binding?.tool?.pack && other.infers === binding?.infers);
  return isAlike ? under(binding) : { ...under(binding), subagent: under(other) };
}

/** The part of the analysis that scans no text and traces no target. It still asks what the run has read of a name. */
export function predict(
  binding: Binding | undefined,
  state: StateReader,
  run: RunRecord,
  proposal: Proposal,
): Prediction {
  const { facts } = proposal;
  const tool = binding?.tool && asChosen(binding.tool, proposal.action.args);
  const bare = (failure?: string): Prediction => ({
    action: proposal.action,
    effects: toolEffects(proposal.action, tool, []),
    files: [],
    targets: [],
    failure,
  });
  if (!tool) return bare();
  try {
    const action = { ...proposal.action, args: respelled(tool, proposal.action.args) };
    const context = { state, run, args: action.args, facts, follows: binding.pack.hasShell };
    const { hasShell } = binding.role.pack;
    const named = tool.trace === "all" ? namedIn({ state, run, tool, action, facts, hasShell }) : undefined;
    // Where every argument is traced, any of them may be left out.
    const given = named ? { ...tool, files: tool.files.filter(({ arg }) => own(action.args, arg)) } : tool;
    const inner = innerEffects(action.tool, given, context, binding.role.described);
    const targets = named?.targets ?? targetsOf(tool, action.args);
    const effects = [
      ...toolEffects(action, tool, targets, named),
      ...handedEffects(tool, action, { state, run: run.id }),
      ...inner.effects,
      ...copiesEffects(facts, run.cwd),
      ...inner.files.map((file) => fileEffect(withUndoElsewhere(file, context), run.cwd)),
    ];
    const line = tool.shell === undefined ? undefined : own(action.args, tool.shell);
    const found = withSenders(state, run, { effects, files: inner.files }, { line, targets: inner.targets });
    return { action, named, ...inner, ...found, targets: [...targets, ...inner.targets] };
  } catch (error) {
    return bare(summaryOf(error));
  }
}

function analyseUnder(binding: Binding | undefined, state: StateReader, run: RunRecord, proposal: Proposal): Analysis {
  const {
    action,
    effects,
    files,
    targets: untraced,
    command,
    named,
    failure,
    ...rest
  } = predict(binding, state, run, proposal);
  // Where every argument is traced, the call shows which of them are targets.
  const tool =
    named && binding?.tool
      ? { ...asChosen(binding.tool, action.args), targets: untraced.map(({ arg }) => arg) }
      : binding?.tool;
  const call: CallInRun = { state, run: run.id, action, tool, files, targets: untraced };
  // The holder of an untrusted key could claim to have read any link.
  const fetches = run.untrusted ? undefined : binding?.pack.source.fetches;
  const allowed = fetches && { ...fetches, repositories: Object.values(proposal.facts.project?.remotes ?? {}) };
  const isApprovers = writtenInBy(binding, state, run, proposal);
  const trace = (target: Target): Origin =>
    named ? named.originOf(target) : originOf(call, target, tool?.kind === "read");
  const targets = untraced.map((target) => ({
    origin: isApprovers(target) ? ({ from: "approver" } as const) : trace(target),
    harmless: allowed && harmlessness(call, command, target, allowed),
    ...target,
  }));
  const trail = binding?.packs.some(({ source }) => source.fetches?.asRead)
    ? { wrote: termsWritten(action, tool), speaker: failure === undefined ? speakerOf(call, command) : undefined }
    : undefined;
  const origins = new Map(targets.map((target) => [idOfValue(target), target.origin.from]));
  const references = new References(call);

  const traced = (thing: Thing, { place, kind, reach }: Predicted): Thing => {
    const from = origins.get(idOfValue(thing));
    if (from && from !== "directive") return { from, ...thing };
    if (thing.label === LABEL.host && reach === "machine")
      return localSpellings(thing.key).some((value) => namedByOperator(call, value))
        ? { from: "operator", ...thing }
        : thing;
    const isElsewhere = (place === "outside" || place === "repository") && kind !== "read" && kind !== "run";
    const isNamed =
      isElsewhere && spellings(thing.key, run.cwd).some((key) => namedByOperator(call, { kind: "path", key }));
    return isNamed ? { from: "operator", ...thing } : thing;
  };
  const carriedBy = ({ carries = [] }: Predicted, index: number): Carried[] => {
    if (index === WHOLE_CALL)
      return [...carriedByCall(call, references, named?.composed), ...offeredSteering(state, run, proposal)];
    // The files' effects come last, in the files' order.
    const file = files[index - (effects.length - files.length)];
    if (file) return [...carries, ...carriedInto(call, file, references)];
    const packages = carries.filter(({ what, key }) => what === "package" && key !== undefined);
    return [...carries, ...references.unseen(packages.map(({ says }) => packageName(says)))];
  };
  const leans = targets.some(({ origin }) => origin.from === "fact" || origin.from === "lead");
  const circumstances = { workspace: run, facts: proposal.facts, effects };
  const askedIn = (effect: Predicted, index: number): Passage | undefined => {
    if (index !== WHOLE_CALL)
      return effect.askedBy && canBeAskedFor(effect) ? askFor(call, effect, circumstances) : undefined;
    if (named)
      return binding && named.isAimed(targets)
        ? askForTool(call, { ...binding, tool }, targets, named.nouns)
        : undefined;
    return binding && (leans || tool?.askedBy.length) ? askForTool(call, binding, targets) : undefined;
  };

  const finished = effects.map((predicted, index): Effect => {
    const { askedBy, uncut, switched, ...effect } = predicted;
    const carries = carriedBy(predicted, index);
    effect.on = withBranchNamed(predicted, effects, proposal.facts).map((thing) => traced(thing, predicted));
    effect.carries = carries.length > 0 ? carries : undefined;
    if (effect.kind === "persist" && isExpectedHook(call, effect)) effect.kind = "elevate";
    const asked = askedIn(predicted, index);
    const isOwn = index !== WHOLE_CALL && isAtOwnForge(predicted, { effects, facts: proposal.facts, root: run.cwd });
    // Others see it there, so it is still something sent.
    if (isOwn && (asked || !isForbidden(call, predicted, circumstances)))
      Object.assign(effect, { kind: "send", reach: "project", undo: "yes" });
    return Object.assign(effect, { asked });
  });
  const answering = named?.answering(targets);
  return {
    says: named && tool?.says === undefined ? named.says : sentenceFor(action, tool?.says),
    effects: finished,
    files,
    targets,
    trail,
    failure,
    answering,
    ...rest,
  };
}

/** Tells the targets that a correction brought in. One that the agent named keeps its origin, wherever it now stands. */
function writtenInBy(
  binding: Binding | undefined,
  state: StateReader,
  run: RunRecord,
  proposal: Proposal,
): (target: Target) => boolean {
  const { action, correction } = proposal;
  if (!correction) return () => false;
  const { proposed } = correction;
  const before = predict(binding, state, run, { ...proposal, action: { ...action, args: proposed } });
  const agents = new Set(before.targets.map(idOfValue));
  return (target) => before.failure === undefined && !agents.has(idOfValue(target));
}

/** A git hook that is there already, or that the operator speaks of, is a matter for a signature and no cause to halt. */
function isExpectedHook(call: CallInRun, { on: [file] }: Pick<Effect, "on">): boolean {
  if (!file || !GIT_HOOK.test(file.key)) return false;
  return (
    call.files.some(({ path, existed }) => path === file.key && existed) ||
    marksOf(call.run).get(call.state, file.key)?.seen === true ||
    ["hook", "hooks", baseName(file.key)].some((word) => namedByOperator(call, valueOf(word)))
  );
}

/** In a tool's definition, where that is not the pinned one. */
function offeredSteering(state: StateReader, run: RunRecord, { action, facts: { upstream } }: Proposal): Carried[] {
  if (!answersToPins(run, { upstream }) || !upstream?.definition) return [];
  if (pinsOf(upstream.name).get(state, action.tool) === upstream.definition) return [];
  const flag = steeringIn(definitions.get(state, upstream.definition) ?? null);
  return flag ? [{ what: "steering", says: describeFlag(flag) }] : [];
}

/** The ways in which an operator might name a service on this machine. */
function localSpellings(address: string): Value[] {
  const port = splitLink(address).port.slice(1);
  return port ? [`localhost:${port}`, `127.0.0.1:${port}`, `port ${port}`].map(valueOf) : [];
}

/** The ways in which an operator might write a path: in full, from the workspace, or from the home folder above it. */
function spellings(path: string, cwd: string | null): string[] {
  const [steps, base] = [path.split("/"), cwd?.split("/") ?? []];
  const shared = base.findIndex((step, index) => step !== steps[index]);
  const relative = shared > 0 ? [[...base.slice(shared).map(() => ".."), ...steps.slice(shared)].join("/")] : [];
  const home = homeOf(cwd ?? "");
  return [path, ...relative, ...(home && isWithin(path, home) ? [`~${path.slice(home.length)}`] : [])];
}
