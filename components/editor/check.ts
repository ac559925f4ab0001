import { reviewPack, type Review } from "@/lib/lab/review";
import { withUsed, type Shelf } from "@/lib/lab/setting";
import { benchOf, finish, runTests } from "@/lib/lab/tests/run";
import { Constitution } from "@/lib/policy/constitution";
import { loadPack } from "@/lib/policy/pack";
import { PackError } from "@/lib/policy/pack-file";
import type { TestResult } from "@/lib/schema/test-result";

/** A pack that does not load has no `tests`. */
export type Checked = Review & { tests?: TestResult[] };

const DRAFT = "(draft)";

/** What `pack check` and `pack test` would say of a draft, with the shelf's packs for those that it uses. */
export function checkDraft({ text, shelf }: { text: string; shelf: Shelf }): Checked {
  try {
    const pack = loadPack(text, DRAFT);
    const [, ...used] = withUsed({ text, file: DRAFT }, shelf);
    const constitution = new Constitution([...used.map((one) => loadPack(one.text, one.file)), pack]);
    const tests = finish(runTests(benchOf(pack.name, [text, ...used.map((one) => one.text)])));
    return { ...reviewPack(constitution, pack), tests };
  } catch (error) {
    if (!(error instanceof PackError)) throw error;
    const mistakes = error.mistakes.map(({ file, line, message }) =>
      file === DRAFT ? { file, line, message } : { file, line: 1, message: `${file}:${line}: ${message}` },
    );
    return { mistakes, warnings: [] };
  }
}
