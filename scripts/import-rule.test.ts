import { ESLint } from "eslint";
import tseslint from "typescript-eslint";
import { expect, it } from "vitest";
import { root } from "./run";

// The project's real configuration, without types, since these files do not exist.
const eslint = new ESLint({ cwd: root, overrideConfig: tseslint.configs.disableTypeChecked });

async function faults(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.filter(({ ruleId }) => !ruleId?.startsWith("@typescript-eslint/")).map(({ message }) => message);
}

it.each([
  ["lib/a.ts", 'import "@/server/a";', "may not import server/"],
  ["lib/b/a.ts", 'export * from "../../cli/a";', "may not import cli/"],
  ["app/page.tsx", 'await import("@/server/a");', "may not import server/"],
  ["components/a.tsx", 'import "@/app/a";', "may not import app/"],
  ["server/a.ts", 'import "@/test/a";', "may not import test/"],
  ["lib/judge/a.ts", 'import "@/lib/analysis/analyse";', "lib/judge may not import lib/analysis"],
  ["lib/analysis/a.ts", 'import "../judge/judge";', "lib/analysis may not import lib/judge"],
  ["lib/base/a.ts", 'import "@/lib/schema/effect";', "lib/base may not import lib/schema"],
  ["lib/analysis/shell/a.ts", 'import "../analyse";', "may not import lib/analysis/analyse"],
  ["lib/unheard/a.ts", 'import "@/lib/base/json";', "has no place"],
  ["server/ithz/a.ts", 'import "../context";', "server/ithz may not import server/context"],
  ["components/ui/a.tsx", 'import "@/components/case/case";', "components/ui may not import components/case"],
  ["lib/a.ts", 'import "node:fs";', "browser"],
  ["lib/a.ts", 'import "fs";', "browser"],
  ["server/api/a.ts", 'import { entries as e } from "../database/schema";', "ledger's tables"],
  ["cli/a.ts", 'import * as schema from "@/server/database/schema";', "ledger's tables"],
  ...["Date.now()", "Math.random()", "new Date()", "fetch('/')"].map((code) => ["lib/judge/a.ts", code, "Replay"]),
])("%s may not say %s", async (file, code, message) => {
  expect(await faults(file, code)).toEqual([expect.stringContaining(message)]);
});

it.each([
  ["app/api/[[...route]]/route.ts", 'import "@/server/a";'],
  ["cli/a.ts", 'import "./server"; import "@/lib/a";'],
  ["lib/gate/a.ts", 'import "@/lib/judge/judge"; import "@/lib/analysis/analyse";'],
  ["lib/a.test.ts", 'import "node:fs";'],
  ["server/ithz/a.ts", 'import { entries } from "@/server/database/schema";'],
  ["server/api/a.ts", 'import { cases } from "@/server/database/schema";'],
  ["lib/judge/a.ts", "new Date(0);"],
])("%s may say %s", async (file, code) => {
  expect(await faults(file, code)).toEqual([]);
});
