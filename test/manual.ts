import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "..");

const FENCE = /^```(\w*)\n([^]*?)^```$/gm;

function partsOf(file: string, text: string) {
  const blocks = [...text.matchAll(FENCE)].map(([, language = "", code = ""]) => ({ language, code }));
  return { file, text, blocks, prose: text.replace(FENCE, "") };
}

/** A page of the manual, by its path from the root. `prose` is its text without the fenced blocks. */
export const readPage = (file: string) => partsOf(file, readFileSync(path.join(root, file), "utf8"));

/** The same for one of a page's main sections. */
export function readSection(file: string, heading: string) {
  const sections = readPage(file).text.split(/^## /m);
  const text = sections.find((section) => section.startsWith(`${heading}\n`));
  if (text === undefined) throw new Error(`${file} has no section "${heading}".`);
  return partsOf(file, text);
}

export function readManual() {
  const docs = readdirSync(path.join(root, "docs")).filter((name) => name.endsWith(".md"));
  return ["README.md", ...docs.map((name) => `docs/${name}`)].map(readPage);
}

/** The environment variables that a page names. */
export function variablesIn(text: string): string[] {
  return [...new Set(text.match(/(?<=`)(PORT|[A-Z]+_[A-Z_<>]+)(?=`)/g))].sort();
}
