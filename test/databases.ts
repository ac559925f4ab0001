import { inject } from "vitest";
import { copyEmbeddedTemplate } from "./embedded-template";
import { createDatabase } from "./postgres-server";
import { scratchFolder } from "./scratch-folder";

export type Engine = {
  name: "embedded" | "postgres";
  skip: boolean;
  /** A fresh database and data folder, removed when the run ends. With `mayHaveTables`, it may be migrated already. */
  create(options?: { mayHaveTables: boolean }): Promise<{ url?: string; dataDir: string }>;
};

const serverUrl = inject("postgresUrl");

export const embeddedEngine: Engine = {
  name: "embedded",
  skip: false,
  async create() {
    const dataDir = scratchFolder();
    await copyEmbeddedTemplate(dataDir);
    return { dataDir };
  },
};

export const postgresEngine: Engine = {
  name: "postgres",
  skip: serverUrl === undefined,
  async create(options) {
    if (serverUrl === undefined) throw new Error("PostgreSQL is not installed. Check `skip` first.");
    const template = options?.mayHaveTables ? inject("migratedDatabase") : undefined;
    return { url: await createDatabase(serverUrl, template), dataDir: scratchFolder() };
  },
};

/**
 * @example
 * describe.each(engines)("on $name", ({ skip, create }) => {
 *   it.skipIf(skip)("opens", async () => openDatabase({ ...(await create()), migrations }));
 * });
 */
export const engines = [embeddedEngine, postgresEngine];
