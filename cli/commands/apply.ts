import { amend } from "@/lib/client/amending";
import { describeResults } from "@/lib/schema/test-result";
import type { CommandInput, Outcome } from "../command";
import { readPack } from "../files/packs";
import { pendingNotice, standingOf } from "../motion";
import { inline, warn } from "../output";
import { openSession } from "../session";

export async function run({ root, args: [given = ""] }: CommandInput): Promise<Outcome> {
  const { file, source } = await readPack(root, given);
  const session = await openSession();
  const preview = await session.client.call("previewAmendment", { body: { source, file } });
  const { pack, base, changes, tests, broken, dropped } = preview;
  const failures = [...tests, ...broken].flatMap((test) =>
    test.failures.map(
      ({ line, message }) =>
        `${test.pack === pack ? file : test.pack}:${line}: The test “${test.name}” fails. ${message}`,
    ),
  );
  for (const warning of [...preview.mistakes, ...preview.warnings, ...failures]) warn(`Warning: ${inline(warning)}`);

  const { packs } = await session.client.call("getConstitution");
  if (packs.some((inForce) => inForce.name === pack && inForce.source === source)) {
    return { json: { pack, changes: [], status: "unchanged" }, text: `The pack ${pack} is already in force as it is.` };
  }

  const motion = await amend(session, { pack, base, source });
  const lines = changes.map(({ loosens, says }) => `  ${loosens ? "may loosen" : "narrows   "}  ${inline(says)}`);
  lines.push(...dropped.map((name) => `  Removes or changes the test “${inline(name)}”.`));
  if (tests.length > 0) lines.push(describeResults(tests));
  if (motion.narrowed) lines.push("The part that only narrows is in force now.");
  return {
    json: { pack, changes, tests, broken, narrowed: motion.narrowed, ...standingOf(motion) },
    text: [...lines, pendingNotice(motion) ?? `The pack ${pack} is in force.`].join("\n"),
  };
}
