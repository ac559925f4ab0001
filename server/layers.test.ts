import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";

/** Each folder imports only those after it. The files beside them are shared, or put the folders together. */
const FOLDERS =
  "operations api demo hosted gateway http notify people erasure core court broker vetting limits ithz identity database settings".split(
    " ",
  );

const sources = (readdirSync(import.meta.dirname, { recursive: true }) as string[])
  .map((file) => file.replaceAll(path.sep, "/"))
  .filter((file) => /\/.*(?<!\.test)\.ts$/.test(file));
const folderOf = (file: string) => /^([^/]+)\//.exec(file)?.[1] ?? "";

it("gives every folder a place in the order", () => {
  expect(new Set(sources.map(folderOf))).toEqual(new Set(FOLDERS));
});

it("imports one way between folders", () => {
  const upward = sources.flatMap((file) =>
    [...readFileSync(path.join(import.meta.dirname, file), "utf8").matchAll(/"(\.\.\/|@\/server\/)([^"]+)"/g)]
      .map(([, start, rest = ""]) => (start === "../" ? path.posix.join(file, "../..", rest) : rest))
      .filter((target) => FOLDERS.slice(0, FOLDERS.indexOf(folderOf(file))).includes(folderOf(target)))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});
