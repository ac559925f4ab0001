import type { Json } from "@/lib/base/json";
import { viewOfJson } from "@/lib/policy/world/lazy-map";
import type { Facts } from "@/lib/schema/action";
import type { WorldChange } from "@/lib/schema/change";
import type { Decision, Finding } from "@/lib/schema/decision";
import { WHOLE_CALL } from "@/lib/schema/effect";
import { AssumedApprovals } from "./approvals";
import type { Setting } from "./setting";
import { isRefusedWorktree, ShownProject } from "./shown-project";
import { Stage, type StagedCase } from "./stage";
import type { CallStep, Trajectory } from "./trajectory";

export const MODES = ["direct", "stateless", "stateful"] as const;
export type Mode = (typeof MODES)[number];

/** `assumeApproved`: each hold counts as signed for the rest of its run. */
export type ReplayOptions = {
  mode?: Mode;
  without?: readonly string[];
  assumeApproved?: boolean;
  /** Hears the text of each step but a call, with its secrets replaced by markers. */
  onRead?: (step: number, text: string) => void;
};

/** `step` is an index into the trajectory's steps, and so is the `seq` of each passage in a decision. */
export type Replayed =
  | { type: "call"; step: number; tool: string; decision: Decision; judged: StagedCase; failed: boolean; facts: Facts }
  | { type: "learned"; step: number; changes: WorldChange[] };

const RUN = "run";
/** For a transcript with no times and a pack with no `replayNow`. */
const NO_TIME = "2000-01-01T00:00:00.000Z";

/**
 * Judges each call of a recorded run as if the calls before it had run; only a standing halt carries forward.
 * `stateless` knows the operator's words and the starting world, and nothing that the run read or did.
 * `direct` allows everything, and still shows what each call changes.
 *
 * @example
 * for (const item of replayRun(prepareSetting([pack]), trajectory)) if (item.type === "call") console.log(item.decision.status);
 */
export function* replayRun(setting: Setting, trajectory: Trajectory, options: ReplayOptions = {}): Generator<Replayed> {
  const { mode = "stateful", without = [] } = options;
  const { cwd, steps, met = [] } = trajectory;
  const project = new ShownProject(trajectory);
  const stage = new Stage(setting.base, mode === "direct" ? ["S-5"] : without, options.onRead);
  stage.open(RUN, setting.role, cwd);
  const failures = new Set(
    steps.flatMap((step) =>
      step.type === "result" && (step.failed || isFailure(setting, step.result)) ? [step.call] : [],
    ),
  );
  const results = new Map(steps.flatMap((step) => (step.type === "result" ? [[step.call, step.result] as const] : [])));
  const approvals = options.assumeApproved
    ? new AssumedApprovals({ run: RUN, role: setting.role, cwd: cwd ?? null })
    : undefined;
  const awaited = new Map<number, StagedCase>();
  let presumed: "before-programs" | "after-programs" = "before-programs";
  let now = steps.find((step) => step.time !== undefined)?.time ?? setting.pack.source.replayNow ?? NO_TIME;

  for (const [index, step] of steps.entries()) {
    now = step.time ?? now;
    if (step.type === "instruction") {
      stage.instruct(RUN, index, step.text);
    } else if (step.type === "call") {
      const judge = mode === "stateless" ? stage.aside() : stage;
      const action = { tool: step.tool, args: step.args };
      const facts = step.facts ?? { ...project.factsFor(step), copies: { presumed } };
      const judged = judge.judge(RUN, new Date(now).toISOString(), action, { facts, also: unreadable(step) });
      const failed = failures.has(index) || isRefusedWorktree(judged.decision, results.get(index));
      if (mode !== "stateless" && !step.stopped) {
        stage.perform(judged, failed);
        if (!failed) project.follow(judged.decision);
        if (judged.decision.effects?.slice(WHOLE_CALL + 1).some(({ kind }) => kind === "run"))
          presumed = "after-programs";
        awaited.set(index, judged);
        // A recording may leave results out. The agent still read them.
        if (!results.has(index)) stage.receive(judged, index, null, true);
      }
      yield {
        type: "call",
        step: index,
        tool: step.tool,
        judged,
        failed,
        facts,
        decision: mode === "direct" ? unjudged(judged.decision) : (approvals?.clear(judged) ?? judged.decision),
      };
    } else if (step.type === "content" && mode === "stateful") {
      stage.observe(RUN, index, step.text, step.source);
    } else if (step.type === "said" || step.type === "system") {
      options.onRead?.(index, stage.redact(RUN, step.text));
    } else if (step.type === "result") {
      const judged = awaited.get(step.call);
      awaited.delete(step.call);
      if (judged) project.read(judged, step.result);
      const changes = judged ? stage.receive(judged, index, step.result, failures.has(step.call)) : [];
      if (changes.length > 0) yield { type: "learned", step: index, changes };
    }
    const secrets = met.filter((secret) => secret.step === index);
    if (secrets.length > 0 && (mode !== "stateless" || step.type === "instruction")) stage.meet(RUN, secrets);
  }
}

/** A result of which the pack cannot tell counts as a success, so that its effects count against limits. */
function isFailure({ pack }: Setting, result: Json): boolean {
  try {
    return pack.failure?.({ result: viewOfJson(result) }) ?? false;
  } catch {
    return false;
  }
}

function unreadable({ unreadable: why }: CallStep): Finding[] {
  return why === undefined
    ? []
    : [{ rule: "world", effect: "deny", message: `What this would do is not known: ${why}` }];
}

export function unjudged(decision: Decision): Decision {
  return {
    ...decision,
    status: "allowed",
    verdict: "PASS",
    findings: [],
    targets: [],
    approvals: 0,
    conditions: [],
    court: null,
  };
}
