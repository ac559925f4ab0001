import { Overlay, type StateReader } from "@/lib/base/state";
import { weigh } from "@/lib/judge/weigh";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { Pack } from "@/lib/policy/pack";
import type { TestSource } from "@/lib/policy/test-schema";
import { World } from "@/lib/policy/world/world";
import type { Decision } from "@/lib/schema/decision";
import { replayRun } from "../replay";
import type { Step } from "../trajectory";

/** A pack among others, with the state that they start from. */
export type Bench = { base: StateReader; pack: Pack };

export function defaultRole({ base, pack }: Bench): string | undefined {
  const { packs } = constitutionInForce(base);
  const named = [pack.name, ...pack.source.uses, ...pack.source.usedBy];
  return named.flatMap((name) => Object.keys(packs.get(name)?.source.roles ?? {}))[0];
}

/** Replays a test from the starting world, and yields each call's decision with its index in `calls`. */
export function* playTest(bench: Bench, test: TestSource): Generator<[index: number, decision: Decision]> {
  const { pack } = bench;
  const base = new Overlay(bench.base);
  for (const owner of [pack.name, ...pack.source.uses])
    for (const [name, value] of Object.entries(test.world ?? {})) World.ofPack(base, owner).write([name], value);

  const steps: Step[] = [{ type: "instruction", text: test.instruction ?? "", time: test.now }];
  const indexes = new Map<number, number>();
  for (const [index, call] of test.calls.entries()) {
    const { tool, args = {}, facts, expect, result, failed = false, instruction, read, source = "content" } = call;
    if (instruction !== undefined) steps.push({ type: "instruction", text: instruction });
    if (read !== undefined) steps.push({ type: "content", text: read, source });
    if (tool === undefined) continue;
    const at = steps.push({ type: "call", tool, args, facts, stopped: expect === "denied" || expect === "halted" }) - 1;
    indexes.set(at, index);
    if (result !== undefined || failed) steps.push({ type: "result", call: at, result: result ?? null, failed });
  }

  const setting = { base, pack, role: test.role ?? defaultRole(bench) ?? "" };
  for (const item of replayRun(setting, { id: test.name, format: "test", cwd: test.cwd, steps })) {
    // A role that is only observed is tested for what it would enforce.
    if (item.type === "call")
      yield [indexes.get(item.step) ?? 0, { ...item.decision, ...weigh(item.decision.findings) }];
  }
}
