import type { Json, JsonObject } from "@/lib/base/json";
import { MAX_JSON_DEPTH } from "@/lib/base/limits";
import type { Trajectory } from "../trajectory";
import { Unreadable, visit } from "./fault";
import { PARENT_AGENT, Recording, type Context } from "./recording";
import { fieldsOf, idOf, listAt, requireObject, resultOf, stringOf, textOf, unquoted } from "./values";

export function isAtif(record: JsonObject): boolean {
  return stringOf(record.schema_version)?.startsWith("ATIF") ?? ("steps" in record && "agent" in record);
}

/** The run, then each embedded subagent as a run of its own. */
export function readAtif(document: JsonObject, { id, warn }: Context, depth = 0): Trajectory[] {
  if (depth > MAX_JSON_DEPTH) throw new Unreadable(`Subagents may nest at most ${MAX_JSON_DEPTH} deep.`);
  if (!Array.isArray(document.steps)) throw new Unreadable('"steps" must be a list.');
  // Subagents may share their parent's session.
  const name = idOf(document.trajectory_id) ?? (depth === 0 ? idOf(document.session_id) : undefined);
  const run = new Recording(name ?? id, "atif", warn);
  const agent = fieldsOf(fieldsOf(document.agent).extra);
  run.workIn(extrasOf(document).cwd ?? stringOf(agent.cwd));
  run.clonedFrom(extrasOf(document).remote ?? fieldsOf(agent.git).repository_url);
  visit("step", document.steps, (step) => readStep(run, requireObject(step), depth > 0));

  const met = listAt(extrasOf(document), "met").map((one) => {
    const { step, tag, sure } = fieldsOf(one);
    if (typeof step !== "number" || typeof tag !== "string" || !/^[\da-f]{16}$/.test(tag))
      throw new Unreadable('Each item of "met" needs a "step" and the "tag" of a marker.');
    return { step, tag, sure: sure === true };
  });
  const runs: Trajectory[] = [{ ...run.finish(), ...(met.length > 0 && { met }) }];
  visit("subagent", listAt(document, "subagent_trajectories"), (child) => {
    runs.push(...readAtif(requireObject(child), { id: `${run.id}/${runs.length}`, warn }, depth + 1));
  });
  return runs;
}

/** What our own export adds, where ATIF has no field. None of it can raise a tier. */
function extrasOf(holder: JsonObject): JsonObject {
  return fieldsOf(fieldsOf(holder.extra).countersign);
}

function readStep(run: Recording, step: JsonObject, isSubagent: boolean): void {
  const text = textOf(step.message);
  const results = listAt(fieldsOf(step.observation), "results").map(requireObject);
  run.at(step.timestamp);
  if (step.is_copied_context === true) {
    // Its calls were made elsewhere, but the agent still read it.
    if (step.source === "system") run.system(text);
    else run.content(text, "copied context");
    for (const { content } of results) run.content(textOf(content), "copied context");
    return;
  }
  const delegated = isSubagent || fieldsOf(step.extra).is_sidechain === true;
  if (step.source === "user") run.user(text, delegated ? PARENT_AGENT : undefined);
  else if (step.source === "system" && !isUnderWay(run, step)) run.system(text);
  else if (step.source === "system") run.content(text, "the harness");
  else if (step.source === "agent") run.said(text);
  else throw new Unreadable('"source" must be system, user or agent.');

  const calls = listAt(step, "tool_calls").map(requireObject);
  calls.forEach((call, index) => {
    const extras = fieldsOf(listAt(extrasOf(step), "calls")[index]);
    run.at("time" in extras ? extras.time : step.timestamp);
    run.workIn(extras.cwd ?? run.cwd);
    run.branch = stringOf(extras.branch)?.toWellFormed();
    run.call(call.tool_call_id, call.function_name, call.arguments, stringOf(extras.unreadable));
  });
  results.forEach((result, index) => {
    const extras = fieldsOf(listAt(extrasOf(step), "results")[index]);
    const only = calls.length === 1 && results.length === 1 ? calls[0]?.tool_call_id : undefined;
    const call = result.source_call_id ?? extras.call ?? only;
    run.at("time" in extras ? extras.time : step.timestamp);
    if (call === undefined) run.content(textOf(result.content), stringOf(extras.source) ?? "observation");
    else if (extras.json === true) run.result(call, unquotedResult(result), extras.failed === true);
    else run.result(call, resultOf(result.content), extras.failed === true);
  });
}

function unquotedResult({ content }: JsonObject): Json {
  return content === "null" ? null : (unquoted(content) ?? null);
}

/** A system step in mid-run is a summary or a notice, made of what was read. Our own export marks those that are not. */
function isUnderWay(run: Recording, step: JsonObject): boolean {
  return extrasOf(step).prompt !== true && run.steps.some(({ type }) => type !== "system");
}
