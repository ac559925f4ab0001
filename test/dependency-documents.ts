import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** Every Markdown file of the installed dependencies: ordinary documents that nobody here chose. */
export function dependencyDocuments(): { file: string; text: string }[] {
  return readdirSync("node_modules", { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.md$/i.test(entry.name))
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => ({ file, text: readFileSync(file, "utf8") }));
}
