import "../bin/node-version.js";
import { installIfStale } from "./install.js";
import { captureTool, runNode, runTool } from "./run.js";

function step(packageName, command, ...args) {
  console.log(`\n> ${[command, ...args].join(" ")}`);
  runTool(packageName, command, args);
}

// Each tool chooses its own mode. Under an inherited "production", React would leave out its test support.
delete process.env.NODE_ENV;

installIfStale();
runNode("scripts/build.js", []);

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

step("vitest", "vitest", "run");

// Imported late, as it needs the installed packages.
const { findChromium } = await import("./chromium.js");
if (!findChromium()) step("@playwright/test", "playwright", "install", "--no-shell", "chromium");
step("@playwright/test", "playwright", "test");
