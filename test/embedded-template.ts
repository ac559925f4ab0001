import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import path from "node:path";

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
  await cp(await embeddedTemplate(), path.join(dataDir, "database"), { recursive: true });
}
