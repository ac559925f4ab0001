import { readdir } from "node:fs/promises";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "./command";

/** The path of a pack that ships, or else of the file so named. */
export async function findPack(root: string, given: string): Promise<string> {
  const folder = join(root, "packs");
  const shipped = (await readdir(folder)).flatMap((name) => /^(.+)\.yaml$/.exec(name)?.[1] ?? []);
  if (shipped.includes(given)) return join(folder, `${given}.yaml`);
  if (existsSync(given)) return given;
  throw new UsageError(`${given} is neither a file nor a pack that ships (${shipped.join(", ")}).`);
}
