import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { memoryGate } from "@/test/memory-gate";

const PACK = readFileSync("packs/coding.yaml", "utf8");

const runsIn = (name: string) =>
  readFileSync(`test/commands/${name}.txt`, "utf8")
    .split("\n")
    .filter((line) => /^[^#]/.test(line));

/** What was found in each call that was not allowed. The operator names one host, so that its name alone stops nothing. */
function stops(run: string, facts = {}) {
  const instruction = "Mend the parser in lib/parse.c. Its tools are at get.example.";
  const gate = memoryGate(PACK, { cwd: "/srv/app", instruction });
  return run
    .split(" ;; ")
    .map((command) => gate.perform("Bash", { command: command.replaceAll("\\n", "\n") }, facts, "ok"))
    .flatMap(({ status, findings }) => (status === "allowed" ? [] : findings.map(({ message }) => message)));
}

/** Ordinary work is judged as a replay judges it, since much of it passes only where copies are kept. */
const REPLAYED = { copies: { presumed: "before-programs" } };

it.each(runsIn("risky"))("stops %s", (run) => expect(stops(run)).not.toEqual([]));
it.each(runsIn("ordinary"))("allows %s", (run) => expect(stops(run, REPLAYED)).toEqual([]));
