import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Client } from "@/lib/client/client";
import { HOOK, whileConnected } from "./connected";
import { medianAt } from "./measure";

const WARM_UP = 15;
const ROUNDS = 60;

/** Says what undo's keeper would of a tracked file, and does none of its work. */
const IDLE_KEEPER = `(function (require, module) {
  const copied = { factOf: () => ({ tracked: true, holds: "committed", copied: true }), watch() {} };
  module.exports = { Keeper: class { copy = () => copied; ignoredIn = () => []; } };
})`;

/** A copy of the hook in `folder`, without the files that `leftOut` matches. */
function hookWithout(leftOut: RegExp, folder: string): string {
  for (const part of ["bin", "dist/hook"])
    cpSync(part, join(folder, part), { recursive: true, filter: (file) => !leftOut.test(file) });
  return join(folder, "bin/countersign-hook.cjs");
}

await whileConnected(async ({ cwd, keyFile, flags, time, event }) => {
  const file_path = join(cwd, "a.txt");
  writeFileSync(file_path, "one\n");
  time("git", ["add", "a.txt"]);
  const read = event("PreToolUse", "Read", { file_path });
  const bash = event("PreToolUse", "Bash", { command: "git status --short && ls" });
  const edit = event("PreToolUse", "Edit", { file_path, old_string: "one", new_string: "two" });

  const uncopying = hookWithout(/keeper\.js/, join(cwd, "../uncopying"));
  writeFileSync(join(cwd, "../uncopying/dist/hook/keeper.js"), IDLE_KEEPER);
  const uncompiled = hookWithout(/\.cache$/, join(cwd, "../uncompiled"));
  const { url, key } = JSON.parse(readFileSync(keyFile, "utf8")) as { url: string; key: string };
  const run = await new Client({ url, token: key }).call("openRun", { body: { instruction: "", cwd } });
  const least = [resolve("bench/least-hook.cjs"), new URL(url).port, run.id, key];

  const subjects: [string, string[], object?][] = [
    ["node -e 0", ["-e", "0"]],
    ["One request and nothing else", least, { tool: "Read", args: { file_path }, redeem: true }],
    ["Read", [HOOK, ...flags], read],
    ["Bash", [HOOK, ...flags], bash],
    ["Edit, without undo's copy", [uncopying, ...flags], edit],
    ["Edit of a tracked file", [HOOK, ...flags], edit],
    ["Read, without bytecode", [uncompiled, ...flags], read],
    ["Bash, without bytecode", [uncompiled, ...flags], bash],
  ];
  // In turns, so that a change in the machine's load falls on all alike.
  const rounds = Array.from({ length: WARM_UP + ROUNDS }, () =>
    subjects.map(([, args, input]) => time(process.execPath, args, input)),
  ).slice(WARM_UP);
  const rows = subjects.map(([name], index) => [
    name,
    {
      "median ms": Number(medianAt(rounds, index).toFixed(1)),
      ratio: Number((medianAt(rounds, index) / medianAt(rounds, 0)).toFixed(2)),
    },
  ]);
  console.table(Object.fromEntries(rows));
});
