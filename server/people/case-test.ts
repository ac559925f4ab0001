import { insightInto, seesCase, seesRun } from "@/lib/authority/sight";
import { Refusal } from "@/lib/base/errors";
import { isJsonObject, type Json, type JsonObject } from "@/lib/base/json";
import type { Read } from "@/lib/base/recorder";
import { shelfOf, withUsed } from "@/lib/lab/setting";
import { captureTest, type Captured, type RecordedStep } from "@/lib/lab/tests/capture";
import { benchOf } from "@/lib/lab/tests/run";
import { constitutionInForce } from "@/lib/policy/constitution";
import { isRedemption } from "@/lib/schema/call";
import type { EventOf } from "@/lib/schema/event";
import { cases } from "@/lib/schema/records/cases";
import type { PersonRecord } from "@/lib/schema/records/people";
import { runs } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { readRunEvents } from "../ithz/events";
import { findCase } from "../lookup";
import { inTurns } from "./preview";

/** A test that reproduces a case's verdict, made from as much of its run as this person sees. It records nothing. */
export async function testOfCase({ store, database }: Context, person: PersonRecord, id: string): Promise<Captured> {
  const { record, run, isRunSeen, insight, constitution } = await store.read((state) => {
    const record = findCase(state, id);
    const run = runs.require(state, record.run);
    const [isRunSeen, insight] = [seesRun(state, person, run), insightInto(state, person, run.id)];
    return { record, run, isRunSeen, insight, constitution: constitutionInForce(state) };
  });

  const steps: RecordedStep[] = [];
  const calls = new Map<string, RecordedStep>();
  let decided: EventOf<"case.decided"> | undefined;
  for await (const { event, erased } of readRunEvents(database, run.id, record.seq)) {
    if (erased || (!isRunSeen && !("case" in event))) continue;
    if (event.type === "run.opened" || event.type === "run.instructed") {
      const text = event.type === "run.opened" ? event.blobs.opening.instruction : event.blobs.text;
      steps.push(run.untrusted ? { read: text, source: "instruction" } : { instruction: text });
    } else if (event.type === "run.observed") {
      steps.push({ read: event.blobs.text, source: event.blobs.source });
    } else if (event.type === "case.decided") {
      if (!(await store.read((state) => seesCase(state, person, cases.require(state, event.case))))) continue;
      const { evidence, decision } = event.blobs;
      const { action, facts, releases } = evidence;
      const counted = insight.world && decision.diff.world.some((change) => change.in === "world");
      const step = { ...action, facts: { ...facts, ...(releases && { releases }) }, effects: decision.effects };
      if (event.case === id) decided = event;
      // A call that never ran matters only for the halt that it brought about.
      if (event.case === id) steps.push(step);
      else if (decision.findings.some(({ scope }) => scope)) steps.push({ ...step, expect: "halted" });
      else calls.set(event.case, { ...step, counted });
    }
    if ("case" in event) {
      const step = calls.get(event.case ?? "");
      if (!step) continue;
      if (isRedemption(event)) steps.push(step);
      if (event.type === "capability.completed") step.result = event.blobs.result;
      if (event.type === "capability.failed") Object.assign(step, { result: event.blobs.result, failed: true });
    }
  }
  if (!decided) throw new Refusal("conflict", "This case's evidence has been erased, so no test can be made of it.");

  const { evidence, decision } = decided.blobs;
  const binding = constitution.bindingOf(record.role, evidence.action.tool, evidence.facts.mcp?.server);
  if (!binding) throw new Refusal("conflict", `The role ${record.role} is no longer in force.`);
  const rule = decision.findings[0]?.rule;
  const deciding = binding.packs.filter((pack) => [...pack.rules, ...pack.invariants].some(({ id }) => id === rule));
  const shelf = shelfOf(constitution);
  const benches = [...new Set([...deciding, binding.role.pack, ...binding.packs])].map(({ name, file }) =>
    benchOf(
      name,
      withUsed({ text: file.text, file: name }, shelf, [record.role]).map(({ text }) => text),
    ),
  );
  const world = insight.world ? worldIn(evidence.reads, binding.pack.name) : undefined;
  const setting = { role: record.role, cwd: run.cwd ?? undefined, now: evidence.now, world };
  return inTurns(captureTest(benches, { ...setting, steps, decision }));
}

/** As much of a pack's world as a case read. */
function worldIn(reads: readonly Read[], pack: string): JsonObject {
  const recordsOf = (scope: string): [string, Json][] =>
    reads.flatMap((read): [string, Json][] =>
      read.scope === scope && "key" in read && read.value !== undefined ? [[read.key, read.value]] : [],
    );
  return Object.fromEntries(
    recordsOf(`world:${pack}`).flatMap(([name, root]): [string, Json][] => {
      if (!isJsonObject(root) || root.removed) return [];
      return [[name, root.map ? Object.fromEntries(recordsOf(`world:${pack}/${name}`)) : (root.value ?? null)]];
    }),
  );
}
