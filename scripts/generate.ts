import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parse } from "yaml";
import { readManifest, root } from "./run.ts";
import { files } from "./stamp.ts";

/** All that an analysis can depend on. */
const ANALYSER_SOURCES = ["lib/base", "lib/schema", "lib/policy", "lib/analysis", "programs"];
const ANALYSER_PACKAGES = ["acorn", "unbash", "tlds", "yaml"];

function analyserHash(): string {
  const hash = createHash("sha256");
  for (const file of ANALYSER_SOURCES.flatMap((source) => files(path.join(root, source)))) {
    if (/\.generated\.|\/\./.test(path.relative(root, file))) continue;
    // The same on every system.
    const name = path.relative(root, file).replaceAll(path.sep, "/");
    hash.update(`${name}\0${readFileSync(file, "utf8").replaceAll("\r\n", "\n")}\0`);
  }
  for (const name of ANALYSER_PACKAGES) hash.update(readManifest(`node_modules/${name}`).version);
  return hash.digest("hex");
}

interface ProgramFile {
  program: string;
  also?: string[];
  about?: unknown;
  examples?: unknown;
}

/** Each table as JSON text, so that a process parses only those of the programs that it meets. */
export function shippedTables(): { names: Map<string, number>; tables: string[] } {
  const names = new Map<string, number>();
  const tables = files(path.join(root, "programs"))
    .filter((file) => file.endsWith(".yaml"))
    .map((file, index) => {
      try {
        const { examples, about, ...table } = parse(readFileSync(file, "utf8")) as ProgramFile;
        for (const name of [table.program, ...(table.also ?? [])]) {
          if (names.has(name)) throw new Error(`Another file also describes "${name}".`);
          names.set(name, index);
        }
        return JSON.stringify(table);
      } catch (error) {
        throw new Error(`${path.relative(root, file)}: ${(error as Error).message}`, { cause: error });
      }
    });
  return { names, tables };
}

/** The module that finds a table by its program's name. `read` is code that gives the table at `index`. */
export function tablesModule(names: Map<string, number>, read: string): string {
  return `const INDEXES = new Map<string, number>(${JSON.stringify([...names])});

export function shippedTable(name: string): string | undefined {
  const index = INDEXES.get(name);
  return index === undefined ? undefined : ${read};
}
`;
}

/** Leaves a file alone that would not change, so that nothing is built again for it. */
function write(name: string, text: string): void {
  const file = path.join(root, name);
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
}

/** Writes the sources that are made from other sources. Git ignores them. */
export function generate(): void {
  const { names, tables } = shippedTables();
  const list = `const TABLES = ${JSON.stringify(tables, null, 2)};\n\n`;
  write("lib/analysis/programs/shipped.generated.ts", list + tablesModule(names, "TABLES[index]"));
  write("lib/analysis/analyser.generated.ts", `export const ANALYSER: string = "${analyserHash()}";\n`);
}
