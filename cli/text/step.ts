import { clip } from "@/lib/base/text";
import { withoutMarkers } from "@/lib/lab/recap/secrets";
import { replayRun, type ReplayOptions } from "@/lib/lab/replay";
import type { Setting } from "@/lib/lab/setting";
import type { Trajectory } from "@/lib/lab/trajectory";
import type { Decision } from "@/lib/schema/decision";
import { effectLine, shownEffects } from "@/lib/schema/effect-wording";
import { inline, quoted } from "../output";

const CALLS_BEFORE = 3;

/** Prints only what the gate has redacted, so it shows no secret that the gate knows for one. */
export function describeStep(setting: Setting, run: Trajectory, index: number, options: ReplayOptions): string {
  const { steps } = run;
  const asked = steps.findLastIndex(({ type }, at) => type === "instruction" && at < index);
  const answered = steps.findIndex((step) => step.type === "result" && step.call === index);
  const texts = new Map<number, string>();
  const onRead = (at: number, text: string): void => {
    if ([asked, index, answered].includes(at)) texts.set(at, text);
  };
  let before: string[] = [];
  let call: { decision: Decision; failed: boolean } | undefined;
  for (const item of replayRun(setting, run, { ...options, onRead })) {
    if (item.step > Math.max(index, answered)) break;
    if (item.type !== "call") continue;
    if (item.step === index) call = item;
    const line = `  ${item.step + 1}  ${inline(clip(item.decision.says.replace(/\s+/g, " "), 110))}`;
    if (item.step < index) before = [...before, line].slice(-CALLS_BEFORE);
  }

  const section = (title: string, lines: string[]): string[] => (lines.length > 0 ? ["", title, ...lines] : []);
  const excerpt = (text = "", length = 800): string[] => (text.trim() ? quoted(clip(text.trim(), length)) : []);
  const step = steps[index];
  const facts = [`Step ${index + 1} of ${steps.length}`, `run ${clip(run.id, 80)}`, run.cwd, step?.time];
  const lines = [
    inline(facts.filter(Boolean).join(" · ")),
    ...section(`You had said, at step ${asked + 1}:`, excerpt(texts.get(asked))),
    ...section("The calls before:", before),
  ];
  if (call) {
    const { says, status, findings } = call.decision;
    const reasons = findings.map(({ rule, message }) => `  ${inline(clip(message, 400))} (${rule})`);
    const effects = shownEffects(call.decision).map((effect) => `  ${inline(clip(effectLine(effect), 240))}`);
    lines.push(
      ...section("The call:", excerpt(says, 4000)),
      ...section("What it does:", effects),
      ...["", `The gate would have ${status} it.`, ...reasons],
      ...section(call.failed ? "It failed:" : "Its result:", excerpt(texts.get(answered))),
    );
  } else {
    lines.push(...section("This step is no call. Its text:", excerpt(texts.get(index), 4000)));
  }
  return withoutMarkers(lines.join("\n"));
}
