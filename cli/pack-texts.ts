import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadPack } from "@/lib/constitution/pack";
import { PackError } from "@/lib/constitution/pack-file";
import { MAX_PACK_CHARS } from "@/lib/limits";
import type { PackText } from "@/lib/trajectory/setting";
import { readText } from "./files";
import { findPack } from "./find-pack";

/** A pack, then all that it uses. A used pack is `NAME.yaml` beside the one that names it, or else one that ships. */
export async function readPackTexts(root: string, given: string): Promise<PackText[]> {
  const files = [await findPack(root, given)];
  const names = new Set<string>();
  const texts: PackText[] = [];
  for (const file of files) {
    const text = await readText(file, MAX_PACK_CHARS);
    const pack = loadPack(text, file);
    texts.push({ text, file });
    names.add(pack.name);
    for (const name of pack.source.uses) {
      if (names.has(name)) continue;
      names.add(name);
      const beside = join(dirname(file), name);
      const found = [`${beside}.yaml`, `${beside}.yml`, join(root, "packs", `${name}.yaml`)].find(
        (path) => existsSync(path) && !files.includes(path),
      );
      const missing = `No pack "${name}" ships, and there is no ${name}.yaml beside this file.`;
      if (!found) throw new PackError([pack.file.mistake(["uses"], missing)]);
      files.push(found);
    }
  }
  return texts;
}
