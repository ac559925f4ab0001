import { runTool } from "./run.js";

// Next's command line, with its telemetry off.
runTool("next", "next", process.argv.slice(2));
