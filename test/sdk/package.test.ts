import { readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, it } from "vitest";
import { releases } from "../releases/releases";

const root = path.resolve(import.meta.dirname, "../..");

it.each([
  ["bundler", ts.ModuleKind.ESNext, ts.ModuleResolutionKind.Bundler],
  ["nodenext", ts.ModuleKind.NodeNext, ts.ModuleResolutionKind.NodeNext],
])("has types that today's consumer and each release's can use under %s resolution", (_, module, moduleResolution) => {
  const options = { module, moduleResolution, target: ts.ScriptTarget.ES2022, strict: true, types: [] };
  const released = releases.map(({ at }) => at("inputs/program.ts"));
  const program = ts.createProgram([path.join(import.meta.dirname, "consumer.ts"), ...released], options);
  expect(released.filter((file) => !program.getSourceFile(file))).toEqual([]);
  const ours = program.getSourceFiles().filter(({ fileName }) => !fileName.includes("/node_modules/"));
  expect(ours.map(({ fileName }) => path.relative(root, fileName))).toContain(path.normalize("dist/sdk/index.d.ts"));
  const faults = ours.flatMap((file) => program.getSemanticDiagnostics(file));
  expect(ts.formatDiagnostics(faults, ts.createCompilerHost(options))).toBe("");
});

it("loads nothing of the server, and no module of Node", () => {
  const bundle = readFileSync(path.join(root, "dist/sdk/index.js"), "utf8");
  const imported = ts.preProcessFile(bundle).importedFiles.map(({ fileName }) => fileName);
  expect(imported).toContain("zod");
  expect(imported.filter((name) => /^(\.|node:|next|react|drizzle|postgres|@electric-sql)/.test(name))).toEqual([]);
  expect(bundle).not.toMatch(/^\/\/ (server|cli)\//m);
});
