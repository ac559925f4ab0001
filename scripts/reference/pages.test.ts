import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { PAGES, refreshed } from "./pages";

it.each(Object.entries(PAGES))("%s is current (if not: npm run docs)", async (file, blocks) => {
  expect(readFileSync(file, "utf8")).toBe(await refreshed(file, blocks()));
});
