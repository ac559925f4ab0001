import { Redactor } from "@/lib/analysis/scan/redactor";
import { randomHex } from "@/lib/base/bytes";
import { Refusal } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/hash";
import type { Json, JsonObject } from "@/lib/base/json";
import { MAX_TEST_CALLS, TEST_STEPS } from "@/lib/base/limits";
import { clip } from "@/lib/base/text";
import { weigh } from "@/lib/judge/weigh";
import type { TestCall, TestSource } from "@/lib/policy/test-schema";
import { allowing } from "@/lib/policy/world/budget";
import { COURT, type Decision } from "@/lib/schema/decision";
import type { Effect } from "@/lib/schema/effect";
import { defaultRole, playTest, type Bench } from "./play";
import type { Work } from "./run";
import { fewer, smaller } from "./shrink";

/** `effects` say where a call's result comes from. `counted`: what it changed is in the recording's `world` already. */
export type RecordedStep = TestCall & { effects?: readonly Effect[]; counted?: boolean };

/** A run up to a call, which is its last step, and what was decided of that. */
export type Recording = Pick<TestSource, "cwd" | "now" | "world"> & {
  role: string;
  steps: RecordedStep[];
  decision: Decision;
};

/** Where it does not reproduce, the verdict came from something that no pack holds, or the packs have changed. */
export type Captured = { pack: string; test: TestSource; reproduces: boolean };

/** How many calls, and how many characters, a search may replay before it settles for what it has. */
const SEARCHED = { calls: 3000, chars: 20_000_000 };

/** Markers, entries' numbers and ids differ between a ledger and a replay. */
const reasonsOf = ({ findings, targets }: Decision): string =>
  JSON.stringify([
    findings.map(({ rule, message }) => `${rule} ${message}`).sort(),
    targets.map(({ origin }) => origin.from),
  ]).replace(/\[credential:[^\]]*\]|\b(?:case|halt|run)_\w+/g, "");

const verdictOf = ({ findings }: Decision): string =>
  JSON.stringify([
    weigh(findings).status,
    [...new Set(findings.filter(({ effect }) => effect !== "note").map(({ rule }) => rule))].sort(),
  ]);

/**
 * Makes a test of a recorded call, for the first of these packs under which it is judged as it was. The test keeps as
 * little of the run as gives the same findings, with markers in place of its secrets.
 */
export function* captureTest(benches: readonly Bench[], recording: Recording): Work<Captured> {
  // A test has no hearing, so it expects what was decided before one.
  const decision = {
    ...recording.decision,
    findings: recording.decision.findings.filter(({ rule }) => rule !== COURT),
  };
  const { steps, world } = redacted(recording);
  const last = steps.pop() ?? {};
  const { status, findings } = weigh(decision.findings);
  const rule = status === "allowed" ? undefined : findings[0]?.rule;
  const call = { tool: last.tool, args: last.args, facts: last.facts, expect: status, rule };
  const bare: TestSource = {
    name: "",
    role: recording.role,
    cwd: recording.cwd,
    now: recording.now,
    world,
    calls: [call],
  };
  const search = new Search();

  for (const signOf of [reasonsOf, verdictOf]) {
    for (const bench of benches) {
      for (const test of candidates(bare, steps)) {
        const found = yield* search.judge(bench, test);
        if (!found || verdictOf(found) !== verdictOf(decision) || signOf(found) !== signOf(decision)) continue;
        const least = yield* shrunk(test, function* (less) {
          const again = yield* search.judge(bench, less);
          return again !== undefined && verdictOf(again) === verdictOf(found) && reasonsOf(again) === reasonsOf(found);
        });
        return { pack: bench.pack.name, test: tidied(bench, least, found), reproduces: true };
      }
    }
  }
  const [bench] = benches;
  const alone = bench && (yield* new Search().judge(bench, bare));
  if (!bench || !alone) throw new Refusal("conflict", `No pack can judge this call as the role ${recording.role}.`);
  const said = steps.filter(({ instruction }) => instruction !== undefined).slice(-1);
  const test = tidied(bench, { ...bare, calls: [...said, { ...call, facts: undefined }] }, alone);
  return { pack: bench.pack.name, test, reproduces: false };
}

/** The tags are keyed and the key is thrown away, so that no marker confirms a guess. */
function redacted({ steps, world, cwd }: Recording): { steps: RecordedStep[]; world?: JsonObject } {
  const key = randomHex(32);
  const redactor = new Redactor((text) => sha256(key + text));
  const redact = ({ effects = [], ...step }: RecordedStep): RecordedStep => {
    const { tool, args = {}, facts = {}, instruction, read, source = "" } = step;
    if (instruction !== undefined) return { instruction: redactor.instruction(instruction) };
    if (tool === undefined) return { read: redactor.content(read, source), source: redactor.content(source, "") };
    const action = { tool, args };
    const sent = redactor.proposal({ action, facts: redactor.withKeyedHashes(facts) });
    const [result] =
      step.result === undefined ? [] : redactor.outcome(step.result, [], { action, analysis: { effects } }, cwd);
    return { ...step, args: sent.action.args, facts: step.facts && sent.facts, result };
  };
  // A first pass learns the secrets, since one may be used before it is recognised.
  steps.forEach(redact);
  // The gate does not remember a value that first appears in a call, but it may still be a secret.
  for (const { args } of steps) redactor.content(args, "");
  return { steps: steps.map(redact), world: world && redactor.content(world, "") };
}

/** All that the operator said, with ever more of the latest steps. */
function* candidates(bare: TestSource, steps: readonly RecordedStep[]): Generator<TestSource> {
  for (let length = 0; ; length = Math.max(4, length * 4)) {
    const kept = steps.filter(({ instruction }, at) => instruction !== undefined || at >= steps.length - length);
    const calls = (list: RecordedStep[]): TestCall[] =>
      [...list.map(({ counted, ...call }) => call), ...bare.calls].slice(-MAX_TEST_CALLS);
    // The run's own calls tell the story better than the world that they left.
    if (kept.some(({ counted }) => counted)) yield { ...bare, world: undefined, calls: calls(kept) };
    const isWhole = length >= Math.min(steps.length, MAX_TEST_CALLS);
    if (isWhole || !steps.some(({ counted }) => counted))
      yield { ...bare, calls: calls(kept.filter(({ counted }) => !counted)) };
    if (isWhole) return;
  }
}

class Search {
  private readonly left = { ...SEARCHED };
  private readonly allowance = { left: TEST_STEPS * 4 };

  /** The last call's decision. Nothing if the test cannot be run, or the search has cost too much. */
  *judge(bench: Bench, test: TestSource): Work<Decision | undefined> {
    const { left, allowance } = this;
    if (left.calls < 0 || left.chars < 0) return undefined;
    left.calls -= test.calls.length;
    left.chars -= JSON.stringify(test).length;
    const played = playTest(bench, test);
    try {
      for (let decision: Decision | undefined; allowance.left >= 0;) {
        const step = allowing(allowance, () => played.next());
        if (step.done) return decision;
        [, decision] = step.value;
        yield;
      }
    } catch (error) {
      // A role that this pack does not know.
      if (!(error instanceof Refusal)) throw error;
    }
    return undefined;
  }
}

function* shrunk(whole: TestSource, still: (test: TestSource) => Work<boolean>): Work<TestSource> {
  const [first, ...rest] = whole.calls;
  // The task stays, since a reader needs it.
  const task = first?.instruction === undefined ? [] : [first];
  const around = (steps: TestCall[]): TestSource => ({
    ...whole,
    calls: [...task, ...steps, ...whole.calls.slice(-1)],
  });
  let test = around(yield* fewer((task.length > 0 ? rest : whole.calls).slice(0, -1), (steps) => still(around(steps))));

  function* trim(value: unknown, isOptional: boolean, put: (less: Json | undefined) => TestSource): Work<void> {
    if (value === undefined) return;
    const isIdle = isOptional && (yield* still(put(undefined)));
    test = put(
      isIdle ? undefined : yield* smaller(JSON.parse(JSON.stringify(value)) as Json, (less) => still(put(less))),
    );
  }
  for (const field of ["now", "world", "cwd"] as const)
    yield* trim(test[field], true, (less) => ({ ...test, [field]: less }));
  for (const [index, call] of test.calls.entries()) {
    const put = (change: object): TestSource => ({
      ...test,
      calls: test.calls.with(index, { ...test.calls[index], ...change }),
    });
    for (const field of ["facts", "result", "read", "instruction"] as const)
      yield* trim(call[field], field === "facts" || field === "result", (less) => put({ [field]: less }));
    for (const [name, value] of Object.entries(call.args ?? {}))
      if (typeof value === "string" && value.includes("\n"))
        yield* trim(value, false, (less) => put({ args: { ...test.calls[index]?.args, [name]: less } }));
  }
  return test;
}

/** Named after its call, and without what goes without saying. */
function tidied(bench: Bench, { role, cwd, now, world, calls }: TestSource, { says }: Decision): TestSource {
  const [first, ...rest] = calls;
  const test = {
    name: `${clip(says.replace(/\s+/g, " "), 120)} is ${calls.at(-1)?.expect ?? ""}`,
    ...{ role: role === defaultRole(bench) ? undefined : role, cwd, now, world },
    instruction: first?.instruction === "" ? undefined : first?.instruction,
    calls: first?.instruction === undefined ? calls : rest,
  };
  return JSON.parse(JSON.stringify(test)) as TestSource;
}
