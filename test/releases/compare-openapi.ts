import { isDeepStrictEqual as same } from "node:util";
import { schemaBreaks, type Side } from "./compare-schemas";

type Part = Record<string, any>;

function resolved(part: any, document: Part): any {
  if (typeof part !== "object" || part === null) return part;
  if (Array.isArray(part)) return part.map((item) => resolved(item, document));
  const { $ref, ...rest } = part;
  if ($ref) return resolved({ ...document.components.schemas[$ref.split("/").at(-1)], ...rest }, document);
  return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, resolved(value, document)]));
}

const parametersOf = ({ parameters }: Part) => ({
  properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
  required: parameters.filter(({ required }) => required).map(({ name }) => name),
});

function contentBreaks(was: Part | undefined, now: Part | undefined, side: Side, at: string): string[] {
  return Object.entries<Part>(was?.content ?? {}).flatMap(([media, { schema }]) =>
    now?.content[media] ? schemaBreaks(schema, now.content[media].schema, side, at) : `${at} is no longer ${media}`,
  );
}

function operationBreaks(was: Part, now: Part): string[] {
  // An empty list admits anyone.
  const admits = (caller) => now.security.length === 0 || now.security.some((one) => same(one, caller));
  return [
    ...(was.operationId === now.operationId ? [] : ["has another operationId"]),
    ...((was.security.length > 0 ? was.security : [{}]).every(admits) ? [] : ["admits fewer callers"]),
    ...schemaBreaks(parametersOf(was), parametersOf(now), "input", "parameters"),
    ...(now.requestBody?.required && !was.requestBody?.required ? ["now needs a body"] : []),
    ...contentBreaks(was.requestBody, now.requestBody, "input", "body"),
    ...Object.keys(was.responses).flatMap((status) =>
      contentBreaks(was.responses[status], now.responses[status], "answer", `answer ${status}`),
    ),
  ];
}

/** What would break a client that was written against the document `was`. An addition breaks nothing. */
export function openApiBreaks(was: Part, now: Part): string[] {
  const [before, after] = [resolved(was.paths, was), resolved(now.paths, now)];
  const routes = Object.entries<Part>(before).flatMap(([path, methods]) =>
    Object.entries<Part>(methods).flatMap(([method, operation]) => {
      const present = after[path]?.[method];
      const breaks = present ? operationBreaks(operation, present) : ["is gone"];
      return breaks.map((what) => `${method.toUpperCase()} ${path} ${what}`);
    }),
  );
  const names = Object.keys(was.components.schemas).filter((name) => !now.components.schemas[name]);
  return [...routes, ...names.map((name) => `The schema ${name} is gone`)];
}
