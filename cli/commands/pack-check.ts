import { Constitution, grants } from "@/lib/constitution/constitution";
import { loadPack } from "@/lib/constitution/pack";
import { matchesPattern } from "@/lib/constitution/pattern";
import { count } from "@/lib/encoding/count";
import type { Invocation, Outcome } from "../command";
import { inline } from "../output";
import { readPackTexts } from "../pack-texts";

export async function run({ root, args: [given = ""] }: Invocation): Promise<Outcome | undefined> {
  const texts = await readPackTexts(root, given);
  const packs = texts.map(({ text, file }) => loadPack(text, file));
  const { roles } = new Constitution(packs);
  const [pack] = packs;
  if (!pack) return undefined;

  const own = [...roles.values()].filter((role) => role.pack === pack);
  const unreviewed = texts[0]?.text.match(/^\s*# REVIEW:/gm)?.length ?? 0;
  const warnings = [
    ...own.flatMap(({ name, tools, described }) =>
      tools
        .filter((pattern) => ![...described.keys()].some((tool) => matchesPattern(pattern, tool)))
        .map((tool) => `The role ${name} is granted ${tool}, which no pack describes, so every call will be held.`),
    ),
    ...[...pack.tools.keys()]
      .filter((tool) => own.length > 0 && !own.some((role) => grants(role, tool)))
      .map((tool) => `No role of this pack is granted ${tool}.`),
    ...(unreviewed > 0 ? [`Still marked REVIEW: ${count(unreviewed, "tool")}.`] : []),
  ];
  const sizes = { tool: pack.tools.size, rule: pack.rules.length, invariant: pack.invariants.length, role: own.length };
  const contents = Object.entries(sizes).map(([noun, size]) => count(size, noun));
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
