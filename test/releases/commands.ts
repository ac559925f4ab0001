import { cp, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { countersign } from "../command-line";

/** Each field that a value has, with its type, as in `.steps[].status: string`. */
function fieldsOf(value: unknown, at = ""): string[] {
  if (Array.isArray(value)) return [`${at}: array`, ...value.flatMap((item) => fieldsOf(item, `${at}[]`))];
  if (value === null) return [at];
  if (typeof value !== "object") return [`${at}: ${typeof value}`];
  return Object.entries(value).flatMap(([name, member]) => fieldsOf(member, `${at}.${name}`));
}

/** Copies a release to a folder where commands may write, and returns what runs one there with `--json`. */
export async function commandsIn(release: string, folder: string) {
  await cp(release, folder, { recursive: true });
  await writeFile(path.join(folder, "gate.backup"), gzipSync(await readFile(path.join(folder, "backup.jsonl"))));
  return async (line: string) => {
    const { code, json } = await countersign([...line.split(" "), "--json"], {}, { cwd: folder });
    return { exit: code, fields: [...new Set(fieldsOf(json))].sort() };
  };
}
