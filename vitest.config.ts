import { availableParallelism } from "node:os";
import { defaultExclude, defineConfig, type Plugin, type TestProjectInlineConfiguration } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";
import { generate } from "./scripts/generate.ts";
import { THRIFTY } from "./scripts/node-flags.ts";
import { testBundle } from "./scripts/test-bundle.ts";

generate();

/** These replace a part of a module, which they cannot do in the bundle. */
const MOCKING = ["server/limits/limits.test.ts", "server/sso/sso.test.ts"];

/** Starts the longest files first and the quick, pure ones last, so that no core idles at the end. */
class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId, project }: TestSpecification): number =>
      /\/(?:model|chaos|local|outage|crash)\.test\.ts$/.test(moduleId) ? 0 : project.name === "pure" ? 2 : 1;
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

const project = (plugins: Plugin[], test: TestProjectInlineConfiguration["test"]): TestProjectInlineConfiguration => ({
  resolve: { alias: { "@": import.meta.dirname } },
  plugins,
  test: {
    isolate: true,
    execArgv: THRIFTY,
    // Tests reach only loopback, and Node would read these certificates at every start.
    env: { NODE_EXTRA_CA_CERTS: "" },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    ...test,
  },
});

const bundle = testBundle();
const testsIn = (...folders: string[]): string[] => folders.map((folder) => `${folder}/**/*.test.{js,ts,tsx}`);
// The databases are set up only when a test that may need them is to run.
const globalSetup = "test/global-setup.ts";

export default defineConfig({
  test: {
    // Many tests wait on a server's timers, so one worker more than cores keeps a small machine busy.
    maxWorkers: availableParallelism() + 1,
    sequence: { sequencer: LongestFirst },
    projects: [
      project([bundle], { name: "pure", include: testsIn("lib", "components", "app", "packs", "scripts") }),
      project([bundle], {
        name: "server",
        include: testsIn("server", "cli", "test", "chaos"),
        exclude: [...defaultExclude, ...MOCKING],
        globalSetup,
      }),
      project([], { name: "mocking", include: MOCKING, globalSetup }),
    ],
  },
});
