import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "..");

const FENCE = /^```(\w*)\n([^]*?)^```$/gm;

/** A page of the manual, by its path from the root. `prose` is its text without the fenced blocks. */
export function readPage(file: string) {
  const text = readFileSync(path.join(root, file), "utf8");
  const blocks = [...text.matchAll(FENCE)].map(([, language = "", code = ""]) => ({ language, code }));
  return { file, text, blocks, prose: text.replace(FENCE, "") };
}

export function readManual() {
  const docs = readdirSync(path.join(root, "docs")).filter((name) => name.endsWith(".md"));
  return ["README.md", ...docs.map((name) => `docs/${name}`)].map(readPage);
}

/** The environment variables that a page names. */
export function variablesIn(text: string): string[] {
  return [...new Set(text.match(/(?<=`)(PORT|[A-Z]+_[A-Z_<>]+)(?=`)/g))].sort();
}
