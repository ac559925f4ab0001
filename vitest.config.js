import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BRIEF_LIFE } from "./test/node-flags.js";
import { generate } from "./scripts/generate";
import { ROOMY } from "./scripts/run";

generate();

const project = (name, folders, settings) => ({
  extends: true,
  test: { name, include: folders.map((folder) => `${folder}/**/*.test.{js,ts,tsx}`), ...settings },
});

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // Many tests wait on a server's timers, so one worker more than cores keeps a small machine busy.
    maxWorkers: availableParallelism() + 1,
    // Files share a worker's modules, so no test may leave a change in one.
    isolate: false,
    execArgv: [...BRIEF_LIFE, ...ROOMY],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The databases are set up only when a test of the second project is to run.
    projects: [
      project("pure", ["lib", "components", "app", "packs", "scripts"]),
      project("server", ["server", "cli", "test", "chaos"], { globalSetup: "test/global-setup.ts" }),
    ],
  },
});
