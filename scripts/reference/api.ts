import { z } from "zod";
import { ERROR_STATUS } from "@/lib/base/errors";
import type { Route } from "@/lib/client/routes/route";
import { SECTIONS } from "@/lib/client/routes/table";
import { code, list, mapValues, sentence, table, type Blocks } from "./markdown";

function itemOf({ method, path, summary, access }: Route): string {
  return `${code(`${method} ${path}`)}: ${sentence(summary)}${access === "public" ? " _Public._" : ""}`;
}

/** With its fields, and all that their schemas say of them. */
function itemWithFieldsOf(route: Route): string {
  const input = route.body ?? route.query;
  if (!(input instanceof z.ZodObject)) return itemOf(route);
  const fields = Object.entries<z.ZodType>(input.shape);
  const names = fields.map(([name, schema]) => (schema.safeParse(undefined).success ? `${name}?` : name));
  const notes = fields.flatMap(([name, { description }]) =>
    description ? `${code(name)}: ${sentence(description)}` : [],
  );
  const takes = `${route.body ? "Body" : "Query"}: ${code(`{${names.join(", ")}}`)}`;
  return `${itemOf(route)} ${takes}\n${list(notes, "  ")}`.trimEnd();
}

function errorsTable(): string {
  const codes = Object.entries(ERROR_STATUS);
  const rows = [...new Set(Object.values(ERROR_STATUS))].map((status) => [
    String(status),
    codes.flatMap(([name, own]) => (own === status ? code(name) : [])).join(", "),
  ]);
  return table(["Status", "Codes"], rows);
}

export function apiBlocks(): Blocks {
  return {
    ...mapValues<Record<string, Route>>(SECTIONS, (section) => list(Object.values(section).map(itemOf))),
    agents: list(Object.values<Route>(SECTIONS.agents).map(itemWithFieldsOf)),
    errors: errorsTable(),
  };
}
