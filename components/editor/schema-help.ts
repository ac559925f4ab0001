import { isMap, isPair, isScalar, isSeq, parseDocument, visit, type Document } from "yaml";
import { packJsonSchema, SENTINEL_IDS } from "@/lib/policy/pack-schema";

// Completion and hints, from the JSON Schema that other editors are given.

type Schema = {
  description?: string;
  type?: string;
  enum?: string[];
  const?: string;
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  propertyNames?: Schema;
  additionalProperties?: Schema | boolean;
};

const ROOT = packJsonSchema() as Schema;
const ITEM = 0;
const MARK = "__cursor__";

type Path = (string | typeof ITEM)[];

const choicesOf = (schema: Schema): Schema[] => [schema, ...(schema.anyOf ?? []).flatMap(choicesOf)];

function schemasAt(path: Path): Schema[] {
  const below = (step: Path[number], { items, properties = {}, additionalProperties: other }: Schema): Schema[] => {
    const found = step === ITEM ? items : Object.hasOwn(properties, step) ? properties[step] : other;
    return typeof found === "object" ? choicesOf(found) : [];
  };
  return path.reduce((schemas, step) => schemas.flatMap((schema) => below(step, schema)), [ROOT]);
}

const pathOf = (above: readonly unknown[]): Path =>
  above.flatMap((node): Path =>
    isSeq(node) ? [ITEM] : isPair(node) && isScalar(node.key) ? [String(node.key.value)] : [],
  );

const keysOf = (node: unknown): string[] => (isMap(node) ? node.items.map(({ key }) => String(key)) : []);

function find(text: string): { document: Document; role: unknown; above: readonly unknown[] } | undefined {
  const document = parseDocument(text);
  let found;
  visit(document, {
    Scalar(role, { value }, above) {
      if (value === MARK) found = { document, role, above };
    },
  });
  return found;
}

/** The names that this pack gives to what a field refers to. */
function namesFor(path: Path, document: Document): string[] {
  const field = path.findLast((step) => step !== ITEM);
  if (field === "role") return keysOf(document.get("roles"));
  if (["tool", "tools", "except", "sources"].includes(field ?? "")) return keysOf(document.get("tools"));
  if (field !== "rule" && field !== "hears") return [];
  const listed = [document.get("rules"), document.get("invariants")].flatMap((list) => (isSeq(list) ? list.items : []));
  return [...listed.flatMap((item) => (isMap(item) && item.has("id") ? String(item.get("id")) : [])), ...SENTINEL_IDS];
}

type Suggestion = { label: string; apply?: string; info?: string };

/** What could stand in place of the word between `from` and `to`. */
export function suggestionsAt(text: string, from: number, to: number): Suggestion[] {
  const [before, after] = [text.slice(0, from), text.slice(to)];
  const value = find(before + MARK + after);
  const parent = value?.above.at(-1);
  if (value && ((value.role === "value" && /: +$/.test(before.slice(-200))) || (isSeq(parent) && parent.flow))) {
    const path = pathOf(value.above);
    const schemas = schemasAt(path);
    const fixed = schemas.flatMap((one) => (one.type === "boolean" ? ["true", "false"] : (one.enum ?? [])));
    return [...new Set([...fixed, ...(schemas.length > 0 ? namesFor(path, value.document) : [])])].map((label) => ({
      label,
    }));
  }
  const colon = after.startsWith(":") ? "" : ": ";
  const key = find(before + MARK + colon + after);
  if (key?.role !== "key") return [];
  const present = keysOf(key.above.at(-2));
  return schemasAt(pathOf(key.above).slice(0, -1))
    .flatMap(({ properties = {}, propertyNames }) => [
      ...Object.entries(properties).map(([label, { description }]) => ({ label, info: description })),
      ...(propertyNames?.enum ?? []).map((label) => ({ label })),
    ])
    .filter(({ label }) => !present.includes(label))
    .map((option) => ({ ...option, apply: option.label + colon }));
}

/** What the schema says of the innermost field around this place of which it says anything. */
export function hintAt(document: Document, at: number): string | undefined {
  let hint: string | undefined;
  visit(document, {
    Pair(_, pair, above) {
      const start = isScalar(pair.key) ? pair.key.range?.[0] : undefined;
      const end = ((pair.value ?? pair.key) as { range?: number[] } | null)?.range?.[1];
      if (start === undefined || end === undefined || at < start || at > end) return visit.SKIP;
      const schemas = schemasAt(pathOf([...above, pair]));
      const choices = schemas.flatMap((one) => one.enum ?? []);
      const said = [schemas[0]?.description?.replace(/\.$/, ""), choices.length > 0 && `One of ${choices.join(", ")}`];
      if (said.some(Boolean)) hint = `${String(pair.key)}: ${said.filter(Boolean).join(". ").replaceAll("`", "")}.`;
      return undefined;
    },
  });
  return hint;
}
