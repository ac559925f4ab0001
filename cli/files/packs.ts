import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadPack } from "@/lib/policy/pack";
import { PackError } from "@/lib/policy/pack-file";
import { MAX_PACK_CHARS } from "@/lib/base/limits";
import type { PackText } from "@/lib/lab/setting";
import { shippedPackFiles } from "@/server/shipped-packs";
import { UsageError } from "../command";
import { readText } from "./read";

/** A pack, then all that it uses. A used pack is `NAME.yaml` beside the one that names it, or else one that ships. */
export async function readPackTexts(root: string, given: string): Promise<PackText[]> {
  const files = [findPack(root, given)];
  const names = new Set<string>();
  const texts: PackText[] = [];
  for (const file of files) {
    const text = await readText(file, MAX_PACK_CHARS);
    const pack = loadPack(text, file);
    texts.push({ text, file });
    names.add(pack.name);
    for (const name of [...pack.source.uses, ...pack.source.usedBy]) {
      if (names.has(name)) continue;
      names.add(name);
      const beside = join(dirname(file), name);
      const found = [`${beside}.yaml`, `${beside}.yml`, shippedPackFiles(root).get(name)].find(
        (path) => path !== undefined && existsSync(path) && !files.includes(path),
      );
      const missing = `No pack "${name}" ships, and there is no ${name}.yaml beside this file.`;
      if (!found)
        throw new PackError([pack.file.mistake([pack.source.uses.includes(name) ? "uses" : "usedBy"], missing)]);
      files.push(found);
    }
  }
  return texts;
}

/** The path of a pack that ships, or else of the file so named. */
function findPack(root: string, given: string): string {
  const shipped = shippedPackFiles(root);
  const file = shipped.get(given);
  if (file) return file;
  if (existsSync(given)) return given;
  throw new UsageError(`${given} is neither a file nor a pack that ships (${[...shipped.keys()].join(", ")}).`);
}

/** One pack, by its name if it ships, or else by its path. */
export async function readPack(root: string, given: string): Promise<{ file: string; source: string }> {
  const file = findPack(root, given);
  return { file, source: await readText(file, MAX_PACK_CHARS) };
}
