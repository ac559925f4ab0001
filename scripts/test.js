import "../bin/node-version.js";
import { installIfStale } from "./install.js";
import { runNode, runTool } from "./run.js";

function step(packageName, command, ...args) {
  console.log(`\n> ${[command, ...args].join(" ")}`);
  runTool(packageName, command, args);
}

// Each tool chooses its own mode. Under an inherited "production", React would leave out its test support.
delete process.env.NODE_ENV;

installIfStale();
runNode("scripts/build.js", []);

step("prettier", "prettier", "--check", ".");
step("eslint", "eslint", "--max-warnings=0", ".");
step("typescript", "tsc");
step("vitest", "vitest", "run");

// Imported late, as it needs the installed packages.
const { findChromium } = await import("./chromium.js");
if (!findChromium()) step("@playwright/test", "playwright", "install", "--no-shell", "chromium");
step("@playwright/test", "playwright", "test");
