import { isMap, isScalar, parseDocument } from "yaml";
import { own, sameJson, type Json } from "@/lib/base/json";
import type { SuggestionView } from "@/lib/client/views/overview";
import type { Constitution } from "@/lib/policy/constitution";
import { WHOLE_CALL } from "@/lib/schema/effect";
import type { Habit } from "./habits";

type PackChange = Extract<SuggestionView["change"], { type: "pack" }>;

const literal = (value: Json): string =>
  typeof value === "string" ? `'${JSON.stringify(value).slice(1, -1).replaceAll("'", "\\'")}'` : JSON.stringify(value);

/** The habit in CEL. Only wording that differed between its calls is left free. Nothing, if an argument is nested. */
function conditionFor({ scope, calls, sample: { action } }: Habit): string | undefined {
  const [{ on, amounts } = { on: [] }] = scope.effects;
  const entries = Object.entries(action.args);
  if (entries.some(([, value]) => typeof value === "object")) return undefined;
  const terms = entries.flatMap(([name, value]) => {
    const [argument, most] = [`args[${literal(name)}]`, own(amounts, name)];
    if (most !== undefined) return `${argument} <= ${most}`;
    const varies = calls.some((call) => !sameJson(own(call.action.args, name), value));
    return varies && !on.some(({ label }) => label === name) ? [] : `${argument} == ${literal(value)}`;
  });
  return [
    `run.role == ${literal(scope.role)}`,
    `run.cwd == ${literal(scope.workspace ?? null)}`,
    ...(scope.server === undefined ? [] : [`facts.?mcp.?server.orValue('') == ${literal(scope.server)}`]),
    `args.all(name, name in [${entries.map(([name]) => literal(name)).join(", ")}])`,
    ...terms,
  ].join(" && ");
}

/** Changes that one value in the text, so that the rest of the pack stays as it was written. */
function withWhen(source: string, index: number, when: string): string | undefined {
  const rule = parseDocument(source).getIn(["rules", index]);
  if (!isMap(rule)) return undefined;
  const old = rule.get("when", true);
  if (isScalar(old) && old.range && !old.anchor) {
    const [start, end] = old.range;
    return source.slice(0, start) + JSON.stringify(when) + source.slice(source.slice(0, end).trimEnd().length);
  }
  const then = rule.items.map(({ key }) => key).find((key) => isScalar(key) && key.value === "then");
  const start = isScalar(then) ? then.range?.[0] : undefined;
  if (old || start === undefined) return undefined;
  const gap = rule.flow ? ", " : `\n${" ".repeat(start - source.lastIndexOf("\n", start) - 1)}`;
  return `${source.slice(0, start)}when: ${JSON.stringify(when)}${gap}${source.slice(start)}`;
}

/** Where one rule, written for this tool alone, is all that holds a habit: its pack with the habit as an exception. */
export function exceptionFor(
  habit: Habit,
  constitution: Constitution,
  sources: ReadonlyMap<string, string>,
): PackChange | undefined {
  const { role, tool, rules, attests } = habit.scope;
  const isWholeCall = habit.sample.held.effects?.every(({ index }) => index === WHOLE_CALL);
  const binding = constitution.bindingOf(role, tool);
  if (rules.length !== 1 || attests.length > 0 || !isWholeCall || binding?.tool?.shell !== undefined) return undefined;
  const [found, another] = (binding?.packs ?? []).flatMap(({ name, source }) =>
    source.rules.flatMap((rule, index) => (rule.id === rules[0] ? { pack: name, rule, index } : [])),
  );
  const condition = conditionFor(habit);
  if (!found || another || !condition || !sameJson(found.rule.tool, [tool])) return undefined;
  const { pack, rule, index } = found;
  const when = rule.when === "true" ? `!(${condition})` : `(${rule.when.trim()}) && !(${condition})`;
  const source = withWhen(sources.get(pack) ?? "", index, when);
  return source === undefined ? undefined : { type: "pack", pack, rule: rule.id, when, source };
}
