import { execFile } from "node:child_process";
import { constants, setPriority } from "node:os";
import { findChromium } from "./chromium";
import { THRIFTY } from "./node-flags";
import { root, runNode, toolPath } from "./run";

const STAGES = ["build", "lint", "unit", "browser"];
/** Linters make much garbage, and a larger nursery is collected less often. */
const ROOMY = "--max-semi-space-size=64";

function step(packageName: string, command: string, ...args: string[]): void {
  console.log(`\n> ${[command, ...args].join(" ")}`);
  runNode([...THRIFTY, toolPath(packageName, command), ...args]);
}

/** Runs Node at a low priority, in the time that the tests spend waiting. Prints its output whole when it has ended. */
function beside(title: string, args: string[]): Promise<boolean> {
  return new Promise((resolve) => {
    const options = { cwd: root, maxBuffer: Infinity };
    const child = execFile(process.execPath, [...THRIFTY, ROOMY, ...args], options, (error, stdout, stderr) => {
      console.log(`\n> ${title}\n${stdout}${stderr}`);
      resolve(!error);
    });
    if (child.pid !== undefined) setPriority(child.pid, constants.priority.PRIORITY_LOW);
    process.on("exit", () => child.kill());
  });
}

// `npm test` runs all stages, and `npm test -- STAGE…` those named. Each needs the build.
const named = process.argv.slice(2);
const unknown = named.find((name) => !STAGES.includes(name));
if (unknown) {
  console.error(`"${unknown}" is not a stage of the tests. Name any of ${STAGES.join(", ")}, or none for all.`);
  process.exit(2);
}
const isChosen = (stage: string): boolean => named.length === 0 || named.includes(stage);

// Each tool chooses its own mode. Under an inherited "production", React would leave out its test support.
Reflect.deleteProperty(process.env, "NODE_ENV");

runNode(["scripts/launch.js", "scripts/build.ts"]);

const checks = isChosen("lint")
  ? [
      beside("prettier --check .", [toolPath("prettier", "prettier"), "--check", "."]),
      beside("tsc and eslint", ["scripts/launch.js", "scripts/lint.ts"]),
    ]
  : [];
if (isChosen("unit")) step("vitest", "vitest", "run");
if (isChosen("browser")) {
  if (!findChromium()) step("@playwright/test", "playwright", "install", "--no-shell", "chromium");
  step("@playwright/test", "playwright", "test");
}
if ((await Promise.all(checks)).includes(false)) process.exitCode = 1;
