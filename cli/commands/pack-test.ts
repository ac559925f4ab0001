import { atItsLine, reviewPack } from "@/lib/lab/review";
import { benchOf, finish, runTests } from "@/lib/lab/tests/run";
import { Constitution } from "@/lib/policy/constitution";
import { loadPack } from "@/lib/policy/pack";
import { PackError } from "@/lib/policy/pack-file";
import { describeResults } from "@/lib/schema/test-result";
import type { CommandInput, Outcome } from "../command";
import { readPackTexts } from "../files/packs";
import { inline, warn } from "../output";

export async function run({ root, args: [given = ""] }: CommandInput): Promise<Outcome | undefined> {
  const texts = await readPackTexts(root, given);
  const packs = texts.map(({ text, file }) => loadPack(text, file));
  const [pack] = packs;
  if (!pack) return undefined;
  const review = reviewPack(new Constitution(packs), pack);
  if (review.mistakes.length > 0) throw new PackError(review.mistakes);
  const warnings = review.warnings.map(atItsLine);
  for (const warning of warnings) warn(`Warning: ${inline(warning)}`);

  const tests = finish(
    runTests(
      benchOf(
        pack.name,
        texts.map(({ text }) => text),
      ),
    ),
  );
  const failed = tests.filter(({ passed }) => !passed).length;
  const file = pack.file.name;
  const lines = tests.flatMap(({ name, passed, failures }) => [
    `${passed ? "pass" : "FAIL"}  ${inline(name)}`,
    ...failures.map(({ line, message }) => `      ${inline(`${file}:${line}: ${message}`)}`),
  ]);
  return {
    json: { pack: pack.name, file, passed: tests.length - failed, failed, tests, warnings },
    text: [...lines, describeResults(tests)].join("\n"),
    failed: failed > 0,
  };
}
