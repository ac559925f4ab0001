import { runHook } from "./run-hook";

// The entry of dist/hook/, which runs before every tool call and so loads nothing that it can do without.
runHook(process.argv.slice(process.argv[2] === "hook" ? 3 : 2));
