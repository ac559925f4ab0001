import { isDeepStrictEqual as same } from "node:util";

type Schema = Record<string, any>;

/** A later input must take all that it took. A later answer must give all that it gave. */
export type Side = "input" | "answer";

const LOWER = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const MEMBERS = ["items", "additionalProperties", "propertyNames"];
const NOTES = ["$schema", "title", "description", "examples", "deprecated"];
const KNOWN = ["type", "enum", "const", "default", "properties", "required", ...LOWER, ...UPPER, ...MEMBERS, ...NOTES];

/** The alternatives of a union, each with one type at most. */
function branchesOf(schema: Schema): Schema[] {
  const { anyOf, oneOf, ...rest } = schema;
  if (anyOf ?? oneOf) return (anyOf ?? oneOf).flatMap((branch) => branchesOf({ ...rest, ...branch }));
  return [schema.type].flat().map((type) => ({ ...schema, type }));
}

const fits = (inner?: string, outer = inner) => inner === outer || (inner === "integer" && outer === "number");
const valuesOf = (schema: Schema) => schema.enum ?? ("const" in schema ? [schema.const] : undefined);

/** What would break a program that was written against `was`. Neither schema may hold a `$ref`. */
export function schemaBreaks(was: Schema, now: Schema, side: Side, at: string): string[] {
  const [before, after] = [branchesOf(was), branchesOf(now)];
  const lost = before.flatMap((branch) => {
    const kin = after.filter(({ type }) => (side === "input" ? fits(branch.type, type) : fits(type, branch.type)));
    const attempts = kin.map((other) => branchBreaks(branch, other, side, at)).sort((a, b) => a.length - b.length);
    return attempts[0] ?? [`${at} is no longer ${branch.type ?? "of any type"}`];
  });
  const strange = after.filter(({ type }) => side === "answer" && !before.some((old) => fits(type, old.type)));
  return [...new Set([...lost, ...strange.map(({ type }) => `${at} may now be ${type ?? "of any type"}`)])];
}

function branchBreaks(was: Schema, now: Schema, side: Side, at: string): string[] {
  const values = valuesOf(now);
  const gone = (valuesOf(was) ?? []).filter((value) => values && !values.includes(value));
  const fields = Object.entries<Schema>(was.properties ?? {}).flatMap(([name, schema]) =>
    now.properties?.[name]
      ? schemaBreaks(schema, now.properties[name], side, `${at}.${name}`)
      : `${at}.${name} is gone`,
  );
  const members = MEMBERS.filter((keyword) => was[keyword] !== false && (was[keyword] || now[keyword])).flatMap(
    (keyword) => schemaBreaks(was[keyword] || {}, now[keyword] || {}, side, `${at}[]`),
  );
  return [
    ...gone.map((value) => `${at} has lost the value ${JSON.stringify(value)}`),
    ...fields,
    ...members,
    ...(side === "input" ? narrowings(was, now) : omissions(was, now)).map((what) => at + what),
  ];
}

function narrowings(was: Schema, now: Schema): string[] {
  const tightened = [
    ...LOWER.filter((bound) => now[bound] > (was[bound] ?? -Infinity)),
    ...UPPER.filter((bound) => now[bound] < (was[bound] ?? Infinity)),
    // Whether one pattern takes all that another did cannot be told here, so any change counts. So does a new keyword.
    ...Object.keys(now).filter((keyword) => !KNOWN.includes(keyword) && !same(was[keyword], now[keyword])),
  ];
  return [
    ...tightened.map((keyword) => ` is narrowed by its ${keyword}`),
    ...(valuesOf(now) && !valuesOf(was) ? [" now takes only listed values"] : []),
    ...(now.additionalProperties === false && was.additionalProperties !== false ? [" now refuses other fields"] : []),
    ...("default" in was && !same(was.default, now.default) ? [" has another default"] : []),
    ...(now.required ?? []).filter((name) => !was.required?.includes(name)).map((name) => `.${name} is now required`),
  ];
}

function omissions(was: Schema, now: Schema): string[] {
  const optional = (was.required ?? []).filter((name) => now.properties?.[name] && !now.required?.includes(name));
  return [
    ...optional.map((name) => `.${name} may now be absent`),
    ...(was.format && was.format !== now.format ? [" has another format"] : []),
  ];
}
