import path from "node:path";

// `npm start` runs this from its own folder, where Windows finds exec.cmd.
process.chdir(path.join(import.meta.dirname, ".."));

// The server runs in this very process, so every signal reaches it.
process.argv.splice(1, 1, path.resolve("bin/countersign.js"), "serve");
await import("../bin/countersign.js");
