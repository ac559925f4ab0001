import { atItsLine, reviewPack } from "@/lib/lab/review";
import { Constitution } from "@/lib/policy/constitution";
import { misspeltArguments, namedArguments } from "@/lib/policy/misspellings";
import { loadPack } from "@/lib/policy/pack";
import { PackError } from "@/lib/policy/pack-file";
import { count } from "@/lib/base/text";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { readPackTexts } from "../files/packs";
import { readToolList } from "../files/tool-list";
import { inline } from "../output";

export async function run({ root, args: [given = "", ...server] }: CommandInput): Promise<Outcome | undefined> {
  const texts = await readPackTexts(root, given);
  const packs = texts.map(({ text, file }) => loadPack(text, file));
  const constitution = new Constitution(packs);
  const [pack] = packs;
  if (!pack) return undefined;
  const review = reviewPack(constitution, pack);
  if (review.mistakes.length > 0) throw new PackError(review.mistakes);

  const own = [...constitution.roles.values()].filter((role) => role.pack === pack);
  const offered = server.length === 0 ? { tools: [] } : await readToolList(server);
  if (!offered) throw new UsageError(`${server.join(" ")} is not a tools/list result. For a transcript, use "replay".`);
  const warnings = [
    ...review.warnings.map(atItsLine),
    ...offered.tools.flatMap(({ name, inputSchema }) => {
      const tool = packs.find(({ tools }) => tools.has(name))?.tools.get(name);
      return tool ? misspeltArguments(name, namedArguments(tool), inputSchema) : [];
    }),
  ];
  const sizes = { tool: pack.tools.size, rule: pack.rules.length, invariant: pack.invariants.length, role: own.length };
  const contents = Object.entries(sizes).map(([noun, size]) => count(size, noun));
  if (pack.source.programs.length > 0) contents.push(count(pack.source.programs.length, "program"));
  return {
    json: {
      pack: pack.name,
      hash: pack.hash,
      tools: [...pack.tools.keys()],
      roles: own.map(({ name }) => name),
      warnings,
    },
    text: [`The pack ${pack.name} loads: ${contents.join(", ")}.`, ...warnings.map(inline)].join("\n"),
  };
}
