import { inject } from "vitest";
import { copyEmbeddedTemplate } from "./embedded-template";
import { createDatabase } from "./postgres-server";
import { scratchFolder } from "./scratch-folder";

export type Engine = {
  name: "embedded" | "postgres";
  skip: boolean;
  /** A fresh, empty database and data folder. Both are removed when the test run ends. */
  create(): Promise<{ url?: string; dataDir: string }>;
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
  async create() {
    if (serverUrl === undefined) throw new Error("PostgreSQL is not installed. Check `skip` first.");
    return { url: await createDatabase(serverUrl), dataDir: scratchFolder() };
  },
};

/**
 * @example
 * describe.each(engines)("on $name", ({ skip, create }) => {
 *   it.skipIf(skip)("opens", async () => openDatabase({ ...(await create()), migrations }));
 * });
 */
export const engines = [embeddedEngine, postgresEngine];
