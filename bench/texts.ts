import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

const FOLDERS = ["eslint/lib", "@types/node", "zod/v4/core", "postgres"];

/** Source, declarations and manuals that nobody here wrote, with numbered lines, as a coding agent reads them. */
export function sourceText(): string {
  const files = FOLDERS.map((folder) => path.join("node_modules", folder)).flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => /\.(?:js|d\.ts|md)$/.test(name))
      .sort()
      .map((name) => path.join(folder, name)),
  );
  const numbered = (line: string, index: number): string => `${String(index + 1).padStart(6)}\t${line}`;
  return files.map((file) => readFileSync(file, "utf8").split("\n").map(numbered).join("\n")).join("\n");
}

/** Gives stretches from all over a text, the same on every run. Each is a string of its own, as a request's would be. */
export function stretchesOf(text: string): (length: number) => string {
  let at = 0;
  return (length) => {
    at = (at + 1_000_003) % (text.length - length);
    return Buffer.from(text.slice(at, at + length)).toString();
  };
}
