import { describe, expect, it } from "vitest";
import { openApiBreaks } from "./compare-openapi";
import { schemaBreaks } from "./compare-schemas";
import { releases } from "./releases";

const { json } = releases.find(({ version }) => version === "0.1.0");

describe("comparing OpenAPI documents", () => {
  function breaksAfter(edit) {
    const document = json("openapi.json");
    const { paths, components } = document;
    const propose = paths["/api/v1/runs/{id}/cases"].post;
    const bodyOf = (operation) => operation.requestBody.content["application/json"].schema;
    const parts = {
      propose,
      body: bodyOf(propose),
      motion: bodyOf(paths["/api/v1/motions"].post).properties.statement,
    };
    edit({ ...parts, ...components, paths, holds: paths["/api/v1/holds"].get });
    return openApiBreaks(json("openapi.json"), document);
  }
  const added = { type: "string" };

  it.each([
    ["/api/v1/usage is gone", ({ paths }) => delete paths["/api/v1/usage"]],
    ["DELETE /api/v1/session is gone", ({ paths }) => delete paths["/api/v1/session"].delete],
    ["another operationId", ({ propose }) => (propose.operationId = "ask")],
    ["fewer callers", ({ paths }) => paths["/api/v1/cases/{id}"].get.security.pop()],
    ["fewer callers", ({ paths }) => (paths["/api/health"].get.security = [{ session: [] }])],
    ["no longer text/plain", ({ paths }) => (paths["/api/v1/checkpoint"].get.responses[200].content = {})],
    ["findings[].message is gone", ({ schemas }) => delete schemas.Finding.properties.message],
    ["error.code is gone", ({ schemas }) => delete schemas.Error.properties.error.properties.code],
    [".id may now be absent", ({ schemas }) => schemas.Run.required.shift()],
    [".says may now be null", ({ schemas }) => (schemas.Case.properties.says.type = ["string", "null"])],
    [".approvals is no longer integer", ({ schemas }) => (schemas.Case.properties.approvals = added)],
    [".time has another format", ({ schemas }) => (schemas.Run.properties.time.format = "date")],
    ["body.redeem is gone", ({ body }) => delete body.properties.redeem],
    ["body.requestId is now required", ({ body }) => body.required.push("requestId")],
    ["narrowed by its maxLength", ({ body }) => body.properties.requestId.maxLength--],
    ["narrowed by its minLength", ({ body }) => (body.properties.justification.minLength = 1)],
    ["narrowed by its pattern", ({ body }) => (body.properties.requestId.pattern = "^a")],
    ["only listed values", ({ body }) => (body.properties.tool.enum = ["pay"])],
    ["facts now refuses other fields", ({ body }) => (body.properties.facts.additionalProperties = false)],
    ["args[] is no longer of any type", ({ body }) => (body.properties.args.additionalProperties = added)],
    ['lost the value "owner"', ({ motion }) => motion.oneOf[0].properties.as.enum.pop()],
    ["/api/v1/motions body.statement", ({ motion }) => motion.oneOf.pop()],
    ["parameters.cursor is gone", ({ holds }) => holds.parameters.shift()],
    ["parameters.cursor is now required", ({ holds }) => (holds.parameters[0].required = true)],
    ["parameters.limit has another default", ({ holds }) => (holds.parameters[1].schema.default = 1)],
    ["now needs a body", ({ paths, propose }) => (paths["/api/v1/demo"].post.requestBody = propose.requestBody)],
  ])("reports: %s", (message, edit) => {
    expect(breaksAfter(edit)).toContainEqual(expect.stringContaining(message));
  });

  it.each([
    ["a route", ({ paths, holds }) => (paths["/api/v1/more"] = { get: holds })],
    ["a caller", ({ holds }) => holds.security.push({ agentKey: [] })],
    ["a field of an answer", ({ schemas: { Run } }) => ((Run.properties.more = added), Run.required.push("more"))],
    ["a value in an answer", ({ schemas }) => schemas.Run.properties.via.enum.push("queue")],
    ["an optional field", ({ body }) => (body.properties.more = added)],
    ["an optional parameter", ({ holds }) => holds.parameters.push({ name: "more", in: "query", schema: added })],
    ["a kind of motion, in first place", ({ motion }) => motion.oneOf.unshift({ type: "object", required: ["more"] })],
    ["room", ({ body }) => body.properties.requestId.maxLength++],
    ["a type of input", ({ body }) => (body.properties.redeem = { anyOf: [added, body.properties.redeem] })],
    ["a description", ({ body }) => (body.description = "Words.")],
  ])("lets a version add %s", (_, edit) => {
    expect(breaksAfter(edit)).toEqual([]);
  });
});

it.each([
  ["cli", "cli.verify is gone", (commands) => delete commands.verify],
  ["cli", "cli.key.create.--untrusted is gone", ({ key }) => delete key.properties.create.properties["--untrusted"]],
  ["cli", "cli.serve.--port is now required", ({ serve }) => serve.required.push("--port")],
  ["cli", "cli.replay.--pack has another default", ({ replay }) => (replay.properties["--pack"].default = "other")],
  ["cli", 'cli.replay.--mode has lost the value "direct"', ({ replay }) => replay.properties["--mode"].enum.shift()],
  ["pack-schema", "pack-schema.rules[].verify is gone", ({ rules }) => delete rules.items.properties.verify],
  [
    "pack-schema",
    "pack-schema.tools[].says is now required",
    ({ tools }) => tools.additionalProperties.required.push("says"),
  ],
])("comparing the %s reports: %s", (name, message, edit) => {
  const edited = json(`${name}.json`);
  edit(edited.properties);
  expect(schemaBreaks(json(`${name}.json`), edited, "input", name)).toEqual([message]);
});
