import type { ASTNode } from "@marcbachmann/cel-js";
import { parse } from "./cel/expression";
import type { Location } from "./pack-file";
import type { PackSource } from "./pack-schema";

/** `tools` are patterns for the tools whose calls it reads. */
type Written = { at: Location; node: ASTNode; tools: string[] };

const OF_AN_EFFECT = ["add", "set", "append", "remove", "value", "when", "each"] as const;

/** Every expression of a pack that has loaded, with its place. */
export function expressionsOf({ tools, rules, invariants }: PackSource): Written[] {
  const written = (text: string | undefined, names: string[], ...at: Location): Written[] =>
    text === undefined ? [] : [{ at, node: parse(text), tools: names }];
  return [
    ...Object.entries(tools).flatMap(([name, tool]) =>
      (["effects", "learns"] as const).flatMap((list) =>
        tool[list].flatMap((effect, index) =>
          OF_AN_EFFECT.flatMap((field) => written(effect[field], [name], "tools", name, list, index, field)),
        ),
      ),
    ),
    ...rules.flatMap(({ when, tool = ["*"] }, index) => written(when, tool, "rules", index, "when")),
    ...invariants.flatMap(({ must }, index) => written(must, ["*"], "invariants", index, "must")),
  ];
}
