import { captureTool, runNode, runTool } from "./run";

function step(packageName, command, ...args) {
  console.log(`\n> ${[command, ...args].join(" ")}`);
  runTool(packageName, command, args);
}

/** `npm test` runs them all, and `npm test -- STAGE…` those named. Each needs the build. */
const STAGES = {
  build: () => runNode("scripts/launch.js", ["scripts/build.ts"]),

  async lint() {
    // Each of these uses one core.
    const checks = [
      ["prettier", "prettier", "--check", "."],
      ["eslint", "eslint", "--max-warnings=0", "."],
      ["typescript", "tsc"],
    ].map(async ([packageName, command, ...args]) => {
      const { ok, output } = await captureTool(packageName, command, args);
      console.log(`\n> ${[command, ...args].join(" ")}\n${output}`);
      return ok;
    });
    if ((await Promise.all(checks)).includes(false)) process.exit(1);
  },

  unit: () => step("vitest", "vitest", "run"),

  async browser() {
    // Imported late, as it needs the installed packages.
    const { findChromium } = await import("./chromium");
    if (!findChromium()) step("@playwright/test", "playwright", "install", "--no-shell", "chromium");
    step("@playwright/test", "playwright", "test");
  },
};

const stages = Object.keys(STAGES);
const named = process.argv.slice(2);
const unknown = named.find((name) => !stages.includes(name));
if (unknown) {
  console.error(`"${unknown}" is not a stage of the tests. Name any of ${stages.join(", ")}, or none for all.`);
  process.exit(2);
}

// Each tool chooses its own mode. Under an inherited "production", React would leave out its test support.
delete process.env.NODE_ENV;

for (const name of new Set(["build", ...(named.length > 0 ? named : stages)])) await STAGES[name]();
