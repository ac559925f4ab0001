import { isStopped } from "@/lib/lab/demo/lane";
import { captureTest, type Captured, type RecordedStep, type Recording } from "@/lib/lab/tests/capture";
import { benchOf, finish } from "@/lib/lab/tests/run";
import { shelfOf, withUsed, type Setting } from "@/lib/lab/setting";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { Played } from "./summaries";

type Start = Pick<Recording, "cwd" | "world"> & { isDemo: boolean };

/** A test of the stateful lane's verdict at a step. In a demo, a call that was stopped never ran. */
export function testOfStep(
  { base, pack, role }: Setting,
  played: Played,
  at: number,
  { isDemo, ...start }: Start,
): Captured {
  const { outcomes } = played.lanes.stateful;
  const last = outcomes.get(at);
  if (last?.type !== "call") throw new Error("Only a call can become a test.");

  const steps: RecordedStep[] = [];
  const calls = new Map<number, RecordedStep>();
  let now: string | undefined;
  for (const [index, step] of played.steps.slice(0, at + 1).entries()) {
    const outcome = outcomes.get(index);
    if ("time" in step && step.time !== undefined) now = new Date(step.time).toISOString();
    if (step.type === "instruction") steps.push({ instruction: step.text });
    if (step.type === "content") steps.push({ read: step.text, source: step.source });
    if (step.type === "result")
      Object.assign(calls.get(step.call) ?? {}, { result: step.result, failed: step.failed || undefined });
    if (step.type !== "call" || outcome?.type !== "call") continue;
    const isLeftOut = isDemo && index < at && isStopped(outcome.fate);
    if (isLeftOut && outcome.fate !== "halted") continue;
    const call: RecordedStep = {
      tool: step.tool,
      args: step.args,
      facts: outcome.facts ?? {},
      effects: outcome.decision.effects,
    };
    if (isLeftOut) call.expect = "halted";
    else calls.set(index, call);
    steps.push(call);
  }
  const texts = withUsed({ text: pack.file.text, file: pack.name }, shelfOf(constitutionInForce(base)), [role]);
  const bench = benchOf(
    pack.name,
    texts.map(({ text }) => text),
  );
  return finish(captureTest([bench], { ...start, role, now, steps, decision: last.decision }));
}
