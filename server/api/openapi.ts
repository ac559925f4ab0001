import { z } from "zod";
import {
  createDocument,
  type CreateDocumentOptions,
  type ZodOpenApiObject,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
} from "zod-openapi";
import type { Route } from "@/lib/client/routes/route";
import { SECTIONS } from "@/lib/client/routes/table";
import type { JsonObject } from "@/lib/base/json";
import { whoMay } from "@/lib/schema/person";
import { errorSchema, EXTENDED } from "./named-schemas";

const DESCRIPTION =
  "A later version may add routes, optional inputs, fields of answers, error codes and values of enumerations. " +
  "Ignore a field that you do not know. Run a tool only after a redemption has answered 200.";

const AGENT = [{ agentKey: [] }];
const PERSON = [{ session: [] }];

function accessOf({ access }: Route): Pick<ZodOpenApiOperationObject, "security" | "description"> {
  if (access === "public") return { security: [] };
  if (access === "agent") return { security: AGENT };
  if (access === "agent-or-person") return { security: [...AGENT, ...PERSON] };
  return { security: PERSON, description: `For ${whoMay(access)}.` };
}

function operationOf(route: Route): ZodOpenApiOperationObject {
  const json = (schema: z.ZodType): Record<string, { schema: z.ZodType }> => ({ "application/json": { schema } });
  const content = "media" in route ? { [route.media]: { schema: z.string() } } : json(route.answer);
  return {
    summary: route.summary,
    ...accessOf(route),
    parameters: [],
    requestParams: {
      ...(route.path.includes(":id") && { path: z.object({ id: z.string() }) }),
      ...(route.query && { query: route.query }),
    },
    ...(route.body && { requestBody: { required: true, content: json(route.body) } }),
    responses: {
      200: { description: "Success", content },
      default: { description: "A refusal", content: json(errorSchema) },
    },
  };
}

/** No answer is closed, so a client that checks them still takes the fields that a later version adds. */
const OPTIONS: CreateDocumentOptions = {
  allowEmptySchema: { custom: true },
  override({ io, jsonSchema }) {
    if (io === "input") return;
    if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    if (jsonSchema.format === "date-time") delete jsonSchema.pattern;
  },
};

let document: JsonObject | undefined;

export function openApiDocument(): JsonObject {
  if (document) return document;
  const paths: ZodOpenApiPathsObject = {};
  for (const [tag, section] of Object.entries(SECTIONS)) {
    for (const [operationId, route] of Object.entries<Route>(section)) {
      const method = route.method.toLowerCase() as Lowercase<Route["method"]>;
      (paths[route.path.replace(":id", "{id}")] ??= {})[method] = { operationId, tags: [tag], ...operationOf(route) };
    }
  }
  const outline: ZodOpenApiObject = {
    openapi: "3.1.0",
    info: { title: "Countersign", version: "1", description: DESCRIPTION },
    paths,
    components: {
      schemas: EXTENDED,
      securitySchemes: {
        agentKey: { type: "http", scheme: "bearer", description: "An agent key, which fixes the role." },
        session: {
          type: "http",
          scheme: "bearer",
          description: "A token from signing in. Pages use a cookie instead.",
        },
      },
    },
  };
  return (document = createDocument(outline, OPTIONS) as unknown as JsonObject);
}
