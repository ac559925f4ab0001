import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { FIELDS } from "@/lib/policy/pack-schema";
import { openApiBreaks } from "./compare-openapi";
import { schemaBreaks } from "./compare-schemas";
import { releases } from "./releases";
import { surfaces } from "./surfaces";

it("has fixtures of the version in package.json", () => {
  const { version } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(
    releases.map((release) => release.version),
    'Run "npm run fixtures"',
  ).toContain(version);
});

it("would put every field of a pack into the next release's fixtures", () => {
  const folder = "test/releases/make/packs";
  const packs = readdirSync(folder).map((name) => parse(readFileSync(`${folder}/${name}`, "utf8")));
  const membersOf = (part, step) => (["tools", "roles"].includes(step) ? Object.values(part[step] ?? {}) : part[step]);
  for (const [level, fields] of Object.entries(FIELDS)) {
    const steps = level.split(".").filter(Boolean);
    const parts = steps.reduce((found, step) => found.flatMap((part) => membersOf(part, step) ?? []), packs);
    expect(parts.flatMap(Object.keys), level).toEqual(expect.arrayContaining(fields));
  }
});

describe.each(releases)("a program written against $version", ({ json }) => {
  it("finds every route as it was, or grown", () => {
    expect(openApiBreaks(json("openapi.json"), surfaces.openapi())).toEqual([]);
  });

  it("meets no new value where its SDK must know them all", () => {
    const closed = ({ components: { schemas } }) => {
      const { status, verdict, capabilityState, court } = schemas.Case.properties;
      const states = court.anyOf[0].properties.state.enum;
      return [status.enum, verdict.enum, capabilityState.anyOf[0].enum, states, schemas.Finding.properties.effect.enum];
    };
    expect(closed(json("openapi.json")).flat()).not.toContain(undefined);
    expect(closed(surfaces.openapi())).toEqual(closed(json("openapi.json")));
  });

  it("gets each error code with its status", () => {
    expect(surfaces.errors()).toMatchObject(json("errors.json"));
  });

  it.each(["cli", "pack-schema"])("finds all of the %s", (name) => {
    expect(schemaBreaks(json(`${name}.json`), surfaces[name](), "input", name)).toEqual([]);
  });

  // The page is made from the table of settings, which the manual's own test holds against the code.
  it("finds every setting", () => {
    expect(json("settings.json")).toEqual(expect.arrayContaining(["PORT", "COUNTERSIGN_JUDGE", "COUNTERSIGN_KEY"]));
    expect(surfaces.settings()).toEqual(expect.arrayContaining(json("settings.json")));
  });

  it("finds every name of the SDK", () => {
    expect(json("sdk.json")).toEqual(expect.arrayContaining(["connect", "NotRunError.reason", "Run.guard"]));
    expect(surfaces.sdk()).toEqual(expect.arrayContaining(json("sdk.json")));
  });
});
