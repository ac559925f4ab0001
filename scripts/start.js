import path from "node:path";
import { installIfStale } from "./install.js";
import { root, runNode } from "./run.js";

installIfStale();
runNode("scripts/build.js", []);

// The server runs in this very process, so every signal reaches it.
process.argv.splice(1, 1, path.join(root, "bin/countersign.js"), "serve");
await import("../bin/countersign.js");
