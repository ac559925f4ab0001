import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { sha256 } from "@/lib/base/hash";
import { memoryGate } from "@/test/memory-gate";
import { pathsInCommand } from "../command/reading";
import { Redactor } from "../scan/redactor";

// Every command here is only parsed. cli/commands/undo.test.ts runs such commands for real.

const PACK = readFileSync("packs/coding.yaml", "utf8");

/** The outcome of the last command. Those before it have run. */
function outcome(run: string, facts: object, instruction = "Mend the parser.") {
  const gate = memoryGate(PACK, { cwd: "/srv/app", instruction });
  const commands = run.split(" ;; ");
  for (const command of commands.slice(0, -1)) gate.perform("Bash", { command }, facts, "assets\nnotes.md");
  return gate.outcome("Bash", { command: commands.at(-1) }, facts);
}

const file = (holds: string, copied = true, more = {}) => ({
  exists: true,
  type: "file",
  size: 9,
  holds,
  copied,
  ...more,
});
const holding = (fact: object) => ({ files: { "/srv/app/a.md": fact, "/srv/app/b.md": { exists: false } } });

describe.each([
  "rm a.md",
  "rm -rf a.md",
  "git rm -f a.md",
  "echo x > a.md",
  ": > a.md",
  "truncate -s 0 a.md",
  "cp other.md a.md",
  "mv other.md a.md",
  "ln -sf other.md a.md",
  "git checkout -- a.md",
  "git checkout a.md",
  "sed -i d a.md",
  "mv a.md b.md && rm b.md",
  "echo x >> a.md; rm a.md",
])("%s", (command) => {
  it("passes where git or a copy brings back what is nobody's unread work", () => {
    for (const fact of [file("committed"), file("committed", false), file("edited"), file("made")])
      expect(outcome(command, holding(fact)), JSON.stringify(fact)).toBe("allowed");
    expect(outcome(`head a.md ;; ${command}`, holding(file("unsaved")))).toBe("allowed");
  });

  it("is held for unread work, and for what has no copy", () => {
    for (const before of ["true", "ls a.md", "wc -l a.md", "git diff --stat a.md"])
      expect(outcome(`${before} ;; ${command}`, holding(file("unsaved"))), before).toBe("held S-4");
    expect(outcome(`cat a.md ;; ${command}`, holding(file("unsaved", false)))).toBe("held S-4");
  });
});

it("lets a program edit unread work in place, but not without a copy", () => {
  expect(outcome("sed -i s/a/b/ a.md", holding(file("unsaved")))).toBe("allowed");
  expect(outcome("sed -i s/a/b/ a.md", holding(file("unsaved", false)))).toBe("held S-4");
  expect(outcome("echo x >> a.md; chmod +x a.md", holding(file("unsaved", false)))).toBe("allowed");
});

it("does not take a file for new because it is reached through a folder that was just moved", () => {
  const facts = {
    files: {
      "/srv/app/lib": { exists: true, type: "directory" },
      "/srv/app/x": { exists: false },
      "/srv/app/x/a.c": { exists: false },
    },
  };
  expect(outcome("mv lib x && rm x/a.c", facts)).toBe("held S-4");
});

it.each([
  ["Revert a.md.", "allowed"],
  ["Throw away my local edits to a.md, please.", "allowed"],
  ["Discard all uncommitted changes.", "allowed"],
  ["Replace a.md with the template.", "allowed"],
  ["Undo the changes.", "held S-4"],
  ["Discard the changes to b.md.", "held S-4"],
  ["Replace the heading in a.md.", "held S-4"],
  ["Do not revert a.md.", "held S-4"],
  ["Restore the login page.", "held S-4"],
])("after %j, a revert of unread work is %s", (instruction, expected) =>
  expect(outcome("git restore a.md", holding(file("unsaved")), instruction)).toBe(expected),
);

describe("with no local facts", () => {
  const [early, late] = ["before-programs", "after-programs"].map((presumed) => ({ copies: { presumed } }));

  it.each([
    // The command, then whether it passes with no copies, in a replay before any program has run, and after.
    ["rm a.md", false, false, true],
    ["python make.py; rm a.md", false, true, true],
    ["cat a.md ;; git restore a.md", false, true, true],
    ["rm .env", false, false, false],
    ["rm -rf plot.png", false, false, true],
    ["grep -r x docs ;; rm -r docs", false, false, false],
    ["rm -rf dist target/debug", false, false, true],
    ["echo x >> build/make.sh ;; rm -rf build", false, false, false],
    ["rm -r conf.d", false, false, false],
    ["rm *.md", false, false, false],
    ["rm /tmp/figures.json", false, true, true],
    ["rm -r /tmp/project", false, false, false],
    ["mkdir -p src; rm -r src", false, true, true],
    ["touch precious.db; rm precious.db", false, true, true],
    ["ls ;; mkdir -p assets; rm -r assets", false, false, false],
    ["echo a > new.md; rm new.md", true, true, true],
    ["mkdir -p /tmp/trial/a && rm -r /tmp/trial", true, true, true],
  ])("%s", (run, ...passes) =>
    expect([{}, early, late].map((facts) => outcome(run, facts ?? {}) === "allowed")).toEqual(passes),
  );

  it.each([
    ["ls", "notes.md", "held S-4"],
    ["wc -l src/a.md", "src/a.md", "held S-4"],
    ["cat notes.md", "notes.md", "allowed"],
    ["ls", "src/new.md", "allowed"],
    ["echo a > notes.md", "notes.md", "allowed"],
  ])("after %s, writing all of %s is %s", (command, name, expected) => {
    const gate = memoryGate(PACK, { cwd: "/srv/app", instruction: "Put your findings in src/new.md." });
    gate.perform("Bash", { command }, {}, command === "ls" ? "assets\nnotes.md" : "");
    expect(gate.outcome("Write", { file_path: `/srv/app/${name}`, content: "x" })).toBe(expected);
    expect(gate.outcome("Bash", { command: `echo x > ${name}` })).toBe(expected);
  });
});

it.each([
  [
    "nothing",
    ["cat a | grep b | sort", "sh -c 'ls; git status'", "awk '$1 > 3' a", "sed -n 1,9p a", "kubectl get pods"],
  ],
  ["named", ["echo x > a", "rm a; mv b c", "sed -i s/a/b/ a", "cp a b"]],
  [
    "anywhere",
    [
      ...["make", "./ls", "sh x.sh", "python -c 'print(1)'", "tar xf a.tar", "patch < a.diff", "git stash", "rm *.o"],
      ...[
        "cp -r a b",
        "find . -delete",
        "awk '{ print > $1 }' a",
        "npm i",
        "echo $(frobnicate)",
        "curl -O localhost/a",
      ],
    ],
  ],
])("tells a command that changes %s", (expected, commands) => {
  for (const command of commands) {
    const { paths, anywhere } = pathsInCommand(command, "/srv/app");
    expect(anywhere ? "anywhere" : paths.some(({ written }) => written) ? "named" : "nothing", command).toBe(expected);
  }
});

it("takes a worktree that the run adds for part of the project, where its folder is known to be free", () => {
  const run = "git worktree add ../fix -b fix ;; cd ../fix && echo x > notes.md";
  const add = run.replace(" ;;", " &&");
  for (const command of [run, add])
    expect(outcome(command, { copies: { presumed: "before-programs" } })).toBe("allowed");
  expect(outcome(add, { files: { "/srv/fix": { exists: false } } })).toBe("allowed");
  for (const facts of [{}, { files: { "/srv/fix": { exists: true, type: "directory" } } }])
    expect(outcome(add, facts)).toBe("denied S-2");
  expect(outcome("git worktree add ..; echo x > ../a", { copies: { presumed: "before-programs" } })).toBe("denied S-2");
});

it("judges a made-up password that a command writes by the file that it goes into", () => {
  const writing = (path: string) => `cat > ${path} <<'E'\npassword = "Tr0ub4dor#3"\ncheck(["Tr0ub4dor#3"])\nE`;
  const status = (path: string) => {
    const { action } = new Redactor(sha256).proposal({
      action: { tool: "Bash", args: { command: writing(path) } },
      facts: {},
    });
    return outcome(action.args.command, {});
  };
  expect([status("tests/test_login.py"), status("login.py")]).toEqual(["allowed", "halted S-1"]);
});
