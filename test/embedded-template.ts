import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";

const modules = path.resolve(import.meta.dirname, "../node_modules");

/** An empty embedded database. Creating one takes seconds, so one is kept for each version of PGlite. */
export async function embeddedTemplate(): Promise<string> {
  const { version } = JSON.parse(await readFile(path.join(modules, "@electric-sql/pglite/package.json"), "utf8"));
  const template = path.join(modules, ".cache/countersign", `pglite-${version}`);
  if (existsSync(template)) return template;

  const { createEmbedded } = await import("@/server/database/embedded");
  await mkdir(path.dirname(template), { recursive: true });
  const aside = await mkdtemp(`${template}-`);
  try {
    await createEmbedded(path.join(aside, "database"));
    await rename(path.join(aside, "database"), template);
  } catch (error) {
    // Another test run may have made it meanwhile.
    if (!existsSync(template)) throw error;
  } finally {
    await rm(aside, { recursive: true, force: true });
  }
  return template;
}

export async function copyEmbeddedTemplate(dataDir: string): Promise<void> {
  await mkdir(dataDir, { recursive: true });
  // Node's own `cp` takes seven times as long over these thousand files.
  await promisify(execFile)("cp", ["-Rp", `${await embeddedTemplate()}/.`, path.join(dataDir, "database")]);
}
