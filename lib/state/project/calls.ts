import type { Binding } from "@/lib/constitution/constitution";
import { constitutionInForce } from "@/lib/constitution/in-force";
import { worldsOf } from "@/lib/core/candidate";
import type { Json } from "@/lib/encoding/json";
import { indexFacts, recordWritten } from "@/lib/origin/facts";
import { expose, indexContent } from "@/lib/origin/indexing";
import { textOfResult } from "@/lib/origin/result";
import type { Diff, WorldChange } from "@/lib/world/change";
import { recordRanks } from "@/lib/world/learn";
import { expectListings, recordListings } from "@/lib/world/listings";
import { recordMade } from "@/lib/world/made";
import { operate } from "@/lib/world/operations";
import { runs } from "../records/runs";
import type { State } from "../state";

// What running a tool does to the world, and to what the run is known to have written and read.

type Call = { id: string; run: string; role: string; tool: string };

/** Missing when an amendment has removed the role. */
function bindingOf(state: State, { role, tool }: Call): Binding | undefined {
  const constitution = constitutionInForce(state);
  const caller = constitution.roles.get(role);
  return caller && constitution.bind(caller, tool);
}

function applyChanges(state: State, run: string, { pack }: Binding, changes: readonly WorldChange[]): void {
  const worlds = worldsOf(state, run, pack);
  for (const change of changes) operate(worlds[change.in], change);
}

export function applyRedemption(
  state: State,
  call: Call,
  { diff, written = [] }: { diff?: Diff; written?: string[] },
): void {
  recordWritten(state, call.run, written);
  const binding = diff && bindingOf(state, call);
  if (!diff || !binding) return;
  recordMade(state, call.run, binding.pack.name, diff);
  expectListings(state, call.id, diff.files);
  applyChanges(state, call.run, binding, diff.world);
}

/** `changes` are what the world learned from a success, or was given back after a failure. */
export function applyResult(
  state: State,
  call: Call,
  { seq, ok, result, changes = [] }: { seq: number; ok: boolean; result: Json; changes?: WorldChange[] },
): void {
  const reading = { run: call.run, seq, source: call.tool, text: textOfResult(result) };
  // Even a result with no text, such as a picture, was read.
  expose(state, call.run);
  indexContent(state, reading);
  recordListings(state, call, ok && !runs.require(state, call.run).untrusted ? reading.text : "");
  const binding = bindingOf(state, call);
  if (!binding) return;
  applyChanges(state, call.run, binding, changes);
  if (!ok || runs.require(state, call.run).untrusted) return;
  recordRanks(state, binding, changes);
  if (binding.tool) indexFacts(state, reading, result, binding.tool);
}
