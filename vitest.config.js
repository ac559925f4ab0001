import { defineConfig } from "vitest/config";

const project = (name, folders, settings) => ({
  extends: true,
  test: { name, include: folders.map((folder) => `${folder}/**/*.test.{js,ts,tsx}`), ...settings },
});

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // By default one core is left idle, which is half of a small machine.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The databases are set up only when a test of the second project is to run.
    projects: [
      project("pure", ["lib", "components", "app", "packs", "scripts"]),
      project("server", ["server", "cli", "test", "chaos"], { globalSetup: "test/global-setup.ts" }),
    ],
  },
});
