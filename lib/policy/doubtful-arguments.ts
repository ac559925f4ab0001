import type { ASTNode } from "@marcbachmann/cel-js";
import { matchesAny } from "@/lib/base/pattern";
import { children } from "./cel/syntax";
import { expressionsOf } from "./expressions";
import { argumentsByField, isSlipFor, isUsualTarget, USUAL_TARGETS } from "./misspellings";
import type { Pack } from "./pack";
import type { Location, Mistake } from "./pack-file";

// A pack has no input schemas, but it names most arguments more than once. A slip shows as a near miss between them.

/** `by` is the field or expression that names it. */
type Mention = { name: string; by: string; at?: Location };

const topOf = (name: string): string => name.split(".")[0] ?? name;

function argumentsIn(node: ASTNode): string[] {
  if ((node.op === "." || node.op === ".?") && node.args[0].op === "id" && node.args[0].args === "args")
    return [node.args[1]];
  return children(node).flatMap(argumentsIn);
}

/** Arguments that one place alone names, and that are nearly another's name. `packs` are those that it can name. */
export function doubtfulArguments(pack: Pack, packs: readonly Pack[]): Mistake[] {
  const calls = packs.flatMap(({ source }) => source.tests.flatMap((test) => test.calls));
  const read = packs.flatMap((one) =>
    expressionsOf(one.source).map(({ at, node, tools }) => ({
      tools,
      mentions: argumentsIn(node).map((name) => ({
        name,
        by: [one.name, ...at].join(),
        at: one === pack ? at : undefined,
      })),
    })),
  );
  const found = packs.flatMap((home) =>
    [...home.tools.values()].flatMap((tool) => {
      const place = (field: string): Location | undefined => (home === pack ? ["tools", tool.name, field] : undefined);
      const tested = calls.filter((call) => call.tool === tool.name);
      const spelt = Object.entries(tool.spellings ?? {}).flat(2);
      const sure = new Set([...spelt, ...tested.flatMap(({ args = {} }) => Object.keys(args).map(topOf))]);
      const reading = read.filter(({ tools }) => matchesAny(tools, tool.name));
      const mentions: Mention[] = [
        ...argumentsByField(tool).map(([by, name]) => ({ name: topOf(name), by, at: place(by) })),
        // An expression for many tools may read an argument of any one of them.
        ...reading.flatMap(({ tools, mentions: all }) =>
          all.map((one) => (tools.length === 1 && tools[0] === tool.name ? one : { ...one, at: undefined })),
        ),
      ];
      const firstBy = new Map<string, string>();
      for (const { name, by } of mentions) {
        if ((firstBy.get(name) ?? by) === by) firstBy.set(name, by);
        else sure.add(name);
      }

      const slips = mentions.flatMap(({ name, by, at }): Mistake[] => {
        if (!at || sure.has(name)) return [];
        // Two names in one list are both meant, as `cc` and `bcc` are. Between two lone names, `says` is believed.
        const beside = new Set(mentions.filter((one) => one.by === by).map((one) => one.name));
        const lone = by === "says" ? [] : [...firstBy.keys()];
        const usual =
          by === "targets" && !isUsualTarget(name) && name.length > 2
            ? USUAL_TARGETS.filter((one) => one[0] === name[0])
            : [];
        const meant = [...sure, ...lone, ...usual].find((other) => !beside.has(other) && isSlipFor(name, other));
        if (meant === undefined) return [];
        const loss = by === "targets" ? ", so it may trace nothing" : "";
        const message = `Nothing else names an argument "${name}" of ${tool.name}${loss}. Did you mean "${meant}"?`;
        return [pack.file.mistake(at, message)];
      });
      const given = new Set(tested.flatMap(({ args = {} }) => Object.keys(args).map(topOf)));
      const at = place("targets");
      const isIdle = tool.targets.length > 0 && !tool.targets.map(topOf).some((name) => name === "*" || sure.has(name));
      if (slips.length > 0 || !at || !isIdle || given.size === 0) return slips;
      const message = `No test gives ${tool.name} one of its "targets", so it may trace nothing. They give: ${[...given].slice(0, 10).join(", ")}.`;
      return [pack.file.mistake(at, message)];
    }),
  );
  return [...new Map(found.map((one) => [`${one.line} ${one.message}`, one])).values()];
}
