import { sameJson } from "@/lib/base/json";
import type { Constitution } from "@/lib/policy/constitution";
import { loadPack } from "@/lib/policy/pack";
import type { TestResult } from "@/lib/schema/test-result";
import { shelfOf, withUsed } from "../setting";
import { benchOf, runTests, type Work } from "./run";

export type AmendmentTests = {
  /** The draft's own, as `pack test` runs them. */
  tests: TestResult[];
  /** Those of other packs in force that pass today, and would not. */
  broken: TestResult[];
  /** The names of the tests in force that the draft removes or changes. */
  dropped: string[];
};

/** `source` is null for a removal. The amended packs must fit together. */
export function* testAmendment(present: Constitution, name: string, source: string | null): Work<AmendmentTests> {
  const inForce = shelfOf(present);
  const others = Object.fromEntries(Object.entries(inForce).filter(([other]) => other !== name));
  const amended = source === null ? others : { ...others, [name]: source };
  const before = new Map([...present.packs].map(([one, pack]) => [one, pack.source]));
  const draft = source === null ? undefined : loadPack(source).source;

  let tests: TestResult[] = [];
  if (source !== null && draft?.tests.length) {
    const texts = withUsed({ text: source, file: name }, others).map(({ text }) => text);
    tests = yield* runTests(benchOf(name, texts));
  }

  // Packs bear on each other only through `uses` and `usedBy`.
  const links = [...before.values(), ...(draft ? [draft] : [])].map(({ pack, uses, usedBy }) => [
    pack,
    ...uses,
    ...usedBy,
  ]);
  const related = new Set([name]);
  for (const one of related)
    for (const linked of links.filter((names) => names.includes(one)).flat()) related.add(linked);

  const broken: TestResult[] = [];
  for (const other of related) {
    if (other === name || !before.get(other)?.tests.length) continue;
    const after = yield* runTests(benchOf(other, Object.values(amended)));
    if (after.every(({ passed }) => passed)) continue;
    const today = yield* runTests(benchOf(other, Object.values(inForce)));
    const isWorse = ({ failures }: TestResult, index: number): boolean =>
      failures.some(
        ({ line, laxer }) => !today[index]?.failures.some((old) => old.line === line && old.laxer === laxer),
      );
    broken.push(...after.filter(isWorse));
  }
  const dropped = (before.get(name)?.tests ?? []).filter((old) => !draft?.tests.some((test) => sameJson(test, old)));
  return { tests, broken, dropped: dropped.map((test) => test.name) };
}
