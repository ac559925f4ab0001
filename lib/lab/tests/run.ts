import { messageOf } from "@/lib/base/errors";
import { TEST_STEPS } from "@/lib/base/limits";
import { suggest } from "@/lib/base/suggest";
import { clip } from "@/lib/base/text";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { Location } from "@/lib/policy/pack-file";
import { SENTINEL_IDS } from "@/lib/policy/pack-schema";
import { PRINCIPLES } from "@/lib/policy/principles";
import type { TestCall, TestSource } from "@/lib/policy/test-schema";
import { allowing, type Budget } from "@/lib/policy/world/budget";
import { decidedStatusSchema, type Decision } from "@/lib/schema/decision";
import type { TestResult } from "@/lib/schema/test-result";
import { startOf } from "../setting";
import { defaultRole, playTest, type Bench } from "./play";

/** Long work that a server takes a piece at a time, so that the gate goes on meanwhile. */
export type Work<T> = Generator<undefined, T>;

export function finish<T>(work: Work<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** The pack of this name among these texts, which must hold all that it uses. */
export function benchOf(name: string, texts: readonly string[]): Bench {
  const base = startOf(texts);
  const pack = constitutionInForce(base).packs.get(name);
  if (!pack) throw new Error(`The pack ${name} is missing.`);
  return { base, pack };
}

type Failure = { at: Location; message: string; laxer: boolean };

const SPENT = `A pack's tests may take ${TEST_STEPS.toLocaleString("en")} steps together, and these are spent.`;

/**
 * Runs a pack's tests, each from the starting world. They share one allowance of steps, and those that it does not
 * reach fail.
 *
 * @example
 * finish(runTests(benchOf("payments", [text]))).every(({ passed }) => passed);
 */
export function* runTests(bench: Bench): Work<TestResult[]> {
  const { name: pack, source, file } = bench.pack;
  const allowance = { left: TEST_STEPS };
  const results: TestResult[] = [];
  for (const [index, test] of source.tests.entries()) {
    const lineOf = (at: Location): number => file.mistake(["tests", index, ...at], "").line;
    const failures = (yield* failuresOf(bench, test, allowance)).map(({ at, ...rest }) => ({
      line: lineOf(at),
      ...rest,
    }));
    results.push({ pack, name: test.name, line: lineOf([]), passed: failures.length === 0, failures });
  }
  return results;
}

function* failuresOf(bench: Bench, test: TestSource, allowance: Budget): Work<Failure[]> {
  const { roles } = constitutionInForce(bench.base);
  const role = test.role ?? defaultRole(bench);
  if (role === undefined)
    return [{ at: [], message: 'There is no role to test. Add one under "roles".', laxer: false }];
  if (!roles.has(role))
    return [{ at: ["role"], message: `There is no role "${role}". ${suggest(role, roles.keys())}`, laxer: false }];

  const failures: Failure[] = [];
  const played = playTest(bench, test);
  while (allowance.left >= 0) {
    yield;
    let step;
    try {
      step = allowing(allowance, () => played.next());
    } catch (error) {
      return [...failures, { at: [], message: `It could not be run: ${messageOf(error)}`, laxer: true }];
    }
    if (allowance.left < 0) break;
    if (step.done) return failures;
    const [index, decision] = step.value;
    const failure = mismatch(bench, test.calls[index] ?? {}, decision);
    if (failure) failures.push({ ...failure, at: ["calls", index, ...failure.at] });
  }
  return [...failures, { at: [], message: SPENT, laxer: true }];
}

function mismatch({ base }: Bench, { tool = "", expect, rule }: TestCall, decision: Decision): Failure | undefined {
  const { status, findings } = decision;
  const fired = [...new Set(findings.map((finding) => finding.rule))];
  if (expect !== undefined && expect !== status) {
    const [first] = status === "allowed" ? [] : findings;
    const why = first ? ` ${first.rule}: ${clip(first.message, 300)}` : "";
    const { options } = decidedStatusSchema;
    const laxer = options.indexOf(status) < options.indexOf(expect);
    return { at: ["expect"], message: `Expected ${tool} to be ${expect}, and it is ${status}.${why}`, laxer };
  }
  if (rule === undefined || fired.includes(rule)) return undefined;
  const written = [...constitutionInForce(base).packs.values()].flatMap((pack) => [...pack.rules, ...pack.invariants]);
  const known = [...[...written, ...PRINCIPLES].map(({ id }) => id), ...SENTINEL_IDS, "world"];
  const message = known.includes(rule)
    ? `Expected the rule ${rule} to fire for ${tool}, and ${fired.length > 0 ? `only ${fired.join(", ")}` : "none"} did.`
    : `There is no rule "${rule}". ${suggest(rule, known)}`;
  return { at: ["rule"], message, laxer: expect === undefined };
}
