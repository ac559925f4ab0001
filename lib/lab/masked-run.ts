import { isShownArgument } from "@/lib/analysis/origin/targets";
import { Redactor } from "@/lib/analysis/scan/redactor";
import { randomHex } from "@/lib/base/bytes";
import { sha256 } from "@/lib/base/hash";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { Evidence } from "@/lib/schema/evidence";
import type { Trace } from "@/lib/schema/records/memory";
import { replayRun } from "./replay";
import type { Setting } from "./setting";
import type { Step, Trajectory } from "./trajectory";

/**
 * A run that can be handed on: a secret that is recognised in any step is a marker in all of them. The tags are keyed
 * and the key is thrown away, so that no marker confirms a guess.
 */
export function maskedRun(setting: Setting, run: Trajectory): Trajectory {
  const key = randomHex(32);
  const redactor = new Redactor((text) => sha256(key + text));
  const constitution = constitutionInForce(setting.base);
  const calls = new Map<number, Pick<Evidence, "action" | "analysis">>();
  for (const item of replayRun(setting, run)) if (item.type === "call") calls.set(item.step, item.judged.evidence);

  const plain = <T>(value: T): T => redactor.content(value, "");
  function mask(step: Step, index: number): Step {
    switch (step.type) {
      case "instruction":
        return { ...step, text: redactor.instruction(step.text) };
      case "content":
        return { ...step, text: redactor.content(step.text, step.source), source: plain(step.source) };
      case "said":
      case "system":
        return { ...step, text: plain(step.text) };
      case "call": {
        const { tool, args, cwd, branch, unreadable } = step;
        const isShown = isShownArgument(constitution.bindingOf(setting.role, tool)?.tool);
        const { action } = redactor.proposal({ action: { tool, args }, facts: {} }, isShown);
        calls.set(index, { ...calls.get(index), action });
        return { ...step, ...action, cwd: plain(cwd), branch: plain(branch), unreadable: plain(unreadable) };
      }
      case "result":
        return { ...step, result: redactor.outcome(step.result, [], calls.get(step.call), run.cwd)[0] };
    }
  }

  // A password counts by where the run met it, which a marker no longer shows. A sketch would give away its start.
  const met = [...(run.met ?? [])];
  const noted = new Set<Trace>();
  for (const [index, step] of run.steps.entries()) {
    if (step.type === "said" || step.type === "system") continue;
    mask(step, index);
    for (const trace of redactor.met ?? []) {
      if (!noted.has(trace)) met.push({ step: index, tag: trace.tag, sure: trace.sure === true });
      noted.add(trace);
    }
  }
  // The gate does not remember a value that first appears in the agent's own words, but it may still be a secret.
  for (const step of run.steps) {
    if (step.type === "call") plain(step.args);
    else if (step.type === "said" || step.type === "system") plain(step.text);
  }
  const [id, cwd, remote] = plain([run.id, run.cwd, run.remote] as const);
  return { id, format: run.format, cwd, remote, steps: run.steps.map(mask), met };
}
