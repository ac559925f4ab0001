import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { COPY_MS } from "@/lib/base/limits";
import type { ActualChanges } from "@/lib/schema/actual-changes";
import { scratchFolder } from "@/test/scratch-folder";
import { scratchRepository, sh, treeOf } from "@/test/workspace";
import { History } from "./history";
import { Keeper } from "./keeper";
import { masked } from "./report";
import { CopyStore } from "./store";
import { sweep } from "./sweep";
import { planUndo, undo } from "./undo";

function watched(cwd: string, folder = join(scratchFolder(), "copies"), name = "") {
  const [keeper, store] = [new Keeper({ folder, session: "s", key: "k", seconds: 60 }), new CopyStore(folder)];
  const reports: (ActualChanges | undefined)[] = [];
  let count = 0;
  async function begin(paths?: string[]) {
    const id = `case_${name}${++count}`;
    const copied = await keeper.copy("run", [cwd], { paths: paths ?? [], anywhere: !paths });
    expect(copied.uncopied).toBeUndefined();
    await copied.watch({ id, says: id, diff: { files: [], world: [] } } as never);
    return async () => {
      reports.push((await keeper.finish(id))?.changes);
      return reports.at(-1)?.files.map(({ path }) => path.slice(cwd.length + 1));
    };
  }
  const revisions = () => [...History.of(store, cwd).revisions()];
  return {
    store,
    reports,
    begin,
    revisions,
    losses: () => reports.at(-1)?.files.flatMap(({ path, loss }) => (loss ? path.slice(cwd.length + 1) : [])),
    async during(work: string | (() => void)) {
      const end = await begin();
      if (typeof work === "string") sh(cwd, work);
      else work();
      return end();
    },
    async undo(chosen = revisions().slice(0, 1)) {
      const plan = await planUndo(store, chosen);
      return [...plan.obstacles, ...(await undo(store, plan)).failures];
    },
  };
}

afterEach(() => vi.useRealTimers());

describe("random operations on files", () => {
  // As Latin-1: the last is not UTF-8.
  const NAMES = ["a", "b.log", "d", "-x y", 'q"\\\n*', ":(top)", "caf\xc3\xa9", "caf\xe9"];
  const path = fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 2 }).map((names) => names.join("/"));
  const operation = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(fc.constant("write"), path, fc.oneof(fc.string(), fc.uint8Array())) },
    fc.tuple(fc.constant("remove"), path),
    fc.tuple(fc.constant("move"), path, path),
    fc.tuple(fc.constant("link"), path, path),
    fc.tuple(fc.constant("run"), path),
    fc.tuple(
      fc.constant("git"),
      fc.constantFrom("add -A", "commit -qm x", "reset -q --hard", "stash -qu", "clean -qfdx"),
    ),
  );
  const operations = fc.array(operation, { minLength: 2, maxLength: 8 });

  function apply(cwd: string, list: [string, string, (string | Uint8Array)?][]) {
    const at = (name: unknown) => Buffer.from(`${cwd}/${String(name)}`, "latin1");
    for (const [what, name, more = ""] of list) {
      try {
        if (what === "git") sh(cwd, `git ${name}`);
        else if (what === "remove") rmSync(at(name), { recursive: true });
        else if (what === "move") renameSync(at(name), at(more));
        else if (what === "link") symlinkSync(Buffer.from(String(more), "latin1"), at(name));
        else if (what === "run") chmodSync(at(name), 0o755);
        else {
          if (name.includes("/")) mkdirSync(at(name.split("/")[0]), { recursive: true });
          writeFileSync(at(name), more);
        }
      } catch {
        // An operation that does not fit the files fails, as it would for an agent.
      }
    }
  }

  it.each(["a repository", "a plain folder"])(
    "are undone to the byte in %s, and so is the undo",
    { timeout: 600_000 },
    async (kind) => {
      let undone = 0;
      const property = fc.asyncProperty(
        operations,
        operations,
        fc.array(operations, { minLength: 1, maxLength: 3 }),
        async (committed, unsaved, calls) => {
          const cwd = scratchFolder({ ".gitignore": "*.log\n" });
          const fitting = (list: typeof committed) =>
            list.filter(([what]) => what !== "git" || kind === "a repository");
          apply(
            cwd,
            committed.filter(([what]) => what !== "git"),
          );
          if (kind === "a repository") sh(cwd, "git init -q && git add -A && git commit -qm start");
          apply(cwd, fitting(unsaved));
          const copies = watched(cwd);
          const before = treeOf(cwd);
          for (const call of calls) await copies.during(() => apply(cwd, fitting(call)));
          const after = treeOf(cwd);
          if (copies.revisions().length > 0) expect(await copies.undo(copies.revisions())).toEqual([]);
          expect(treeOf(cwd)).toEqual(before);
          if (JSON.stringify(after) === JSON.stringify(before)) return;
          undone++;
          expect(await copies.undo()).toEqual([]);
          expect(treeOf(cwd)).toEqual(after);
        },
      );
      await fc.assert(property, { seed: Number(process.env.SEED ?? 14), numRuns: Number(process.env.RUNS ?? 12) });
      expect(undone).toBeGreaterThan(7);
    },
  );
});

it("takes back a run whose calls overlap in any order", { timeout: 600_000 }, async () => {
  const name = fc.constantFrom("saved", "unsaved", "new");
  // A file that comes and goes within a call is not seen by it, so another call can take it to have been there.
  const call = fc
    .record({ name, isNamed: fc.boolean(), removes: fc.boolean() })
    .filter(({ name, removes }) => name !== "new" || !removes);
  // Each call comes up three times: it begins, does its work, and ends.
  const order = fc.shuffledSubarray([0, 0, 0, 1, 1, 1, 2, 2, 2], { minLength: 9 });
  const property = fc.asyncProperty(fc.tuple(call, call, call), order, async (calls, turns) => {
    const cwd = scratchRepository({ saved: "one" }, "echo two > unsaved");
    const [before, copies] = [treeOf(cwd), watched(cwd)];
    const steps = calls.map(async function* ({ name, isNamed, removes }, at) {
      const end = await copies.begin(isNamed ? [join(cwd, name)] : undefined);
      yield;
      yield sh(cwd, removes ? `rm -f ${name}` : `echo ${at} > ${name}`);
      await end();
    });
    for (const turn of turns) await steps[turn]?.next();
    if (copies.revisions().length > 0) await copies.undo(copies.revisions());
    expect(treeOf(cwd)).toEqual(before);
  });
  await fc.assert(property, { seed: Number(process.env.SEED ?? 14), numRuns: Number(process.env.RUNS ?? 12) });
});

describe("a copy", () => {
  const FILES = { "a.txt": "one\n", "lib/b.txt": "two\n", ".gitignore": "data\ndist\n" };
  const WIPE = "find . -name .git -prune -o ! -type d -exec rm {} +";

  it.each<[string, () => string]>([
    [
      "a worktree",
      () => join(scratchRepository(FILES, "git worktree add -q w && echo x >> w/a.txt && echo y > w/new"), "w"),
    ],
    ["a folder of a repository", () => join(scratchRepository(FILES, "echo x > lib/new; echo y >> a.txt"), "lib")],
    [
      "a folder that its repository ignores",
      () => join(scratchRepository(FILES, "mkdir -p data/w; echo x > data/w/new"), "data/w"),
    ],
    ["a repository with no commit", () => scratchRepository(FILES, "git update-ref -d HEAD")],
    [
      "a repository inside another",
      () => scratchRepository(FILES, "git clone -q . in && echo x >> in/a.txt && echo y > in/new"),
    ],
    [
      "a submodule",
      () => scratchRepository(FILES, "git clone -q . in && git add in 2>&1 && git commit -qm in && echo x >> in/a.txt"),
    ],
    [
      "files that git is told not to look at",
      () =>
        scratchRepository(
          FILES,
          "git update-index --assume-unchanged a.txt; git update-index --skip-worktree lib/b.txt; echo x | tee -a a.txt lib/b.txt",
        ),
    ],
    [
      "line endings that git converts",
      () => scratchRepository({ ".gitattributes": "*.txt text eol=crlf\n", "a.txt": "one\r\n" }),
    ],
    [
      "a merge with conflicts",
      () =>
        scratchRepository(
          FILES,
          "git switch -qc b; echo b > a.txt; git commit -qam b; git switch -q main; echo m > a.txt; git commit -qam m; git merge b || :",
        ),
    ],
    ["line endings that a checkout would add", () => scratchRepository(FILES, "git config core.autocrlf true")],
    [
      "line endings that a commit took away",
      () => scratchRepository({ ".gitattributes": "* text=auto\n", "a.txt": "one\r\ntwo\n" }),
    ],
    [
      "files that a filter strips",
      () =>
        scratchRepository(
          { ".gitattributes": "*.nb filter=strip\n" },
          "git config filter.strip.clean 'grep -v out'; printf 'in\\nout\\n' > a.nb; git add a.nb; git commit -qm nb",
        ),
    ],
    [
      "modes that git does not keep",
      () => scratchRepository(FILES, "git config core.fileMode false; chmod 600 a.txt; chmod 755 lib/b.txt"),
    ],
    ["a repository that git cannot open", () => scratchRepository(FILES, "echo x > .git/index")],
    ["a folder whose .git is empty", () => join(scratchRepository(FILES, "mkdir lib/.git; echo x > lib/new"), "lib")],
    ["private and ignored files", () => scratchRepository(FILES, "mkdir data; echo x > data/x; chmod 600 data/x")],
  ])("works in %s", async (_, make) => {
    const cwd = make();
    const [before, copies] = [treeOf(cwd), watched(cwd)];
    await copies.during(WIPE);
    expect(treeOf(cwd)).toEqual({});
    expect(await copies.undo()).toEqual([]);
    expect(treeOf(cwd)).toEqual(before);
  });

  it("leaves out dependencies and builds, and does not take them for new when their rule goes", async () => {
    const made =
      "mkdir -p node_modules/x dist env/lib build; touch env/pyvenv.cfg; echo x | tee node_modules/x/i dist/o env/lib/p build/mine";
    const copies = watched(scratchRepository(FILES, made));
    expect(await copies.during("rm -r .gitignore node_modules env build")).toEqual(["build/mine", ".gitignore"]);
  });

  it("keeps a person's files that share a folder with a virtual environment, and not its packages", async () => {
    const made =
      "mkdir -p app/lib/site-packages; cd app; echo x | tee pyvenv.cfg CACHEDIR.TAG main.py lib/mine.py lib/site-packages/p";
    const cwd = scratchRepository(FILES, made);
    const copies = watched(cwd);
    expect(await copies.during("rm -r app/main.py app/lib")).toEqual(["app/lib/mine.py", "app/main.py"]);
    expect(await copies.undo()).toEqual([]);
    expect(sh(cwd, "cat app/main.py app/lib/mine.py").trim()).toBe("x\nx");
  });

  it.each([
    ["file", "truncate -s 11M data"],
    ["folder", "mkdir data; for n in $(seq 1001); do echo > data/$n; done"],
    ["build", "mkdir dist; echo x > dist/a"],
  ])("brings back a %s that was left out and then moved", async (_, made) => {
    const cwd = scratchRepository(FILES, made);
    const [before, copies] = [JSON.stringify(treeOf(cwd)), watched(cwd)];
    await copies.during("mv d* moved");
    expect(await copies.undo()).toEqual([]);
    expect(JSON.stringify(treeOf(cwd)) === before).toBe(true);
  });

  it.each(["mv secrets.yml shown", "cp data shown", "rm .gitignore; echo more >> data"])(
    "shows nothing private after %s",
    async (command) => {
      const cwd = scratchRepository(FILES, "echo 'bank: Winter1' > secrets.yml; echo 'bank: Winter2' > data");
      const copies = watched(cwd);
      await copies.during(`${command}; echo public >> a.txt`);
      expect(JSON.stringify(copies.reports)).toContain("+public");
      expect(JSON.stringify(copies.reports)).not.toContain("Winter");
    },
  );

  it("reports files lost from a folder that is not kept, and none that are added", async () => {
    const copies = watched(scratchRepository(FILES, "mkdir -p data/in; touch data/in/{1..1002}"));
    expect(await copies.during("touch data/more")).toEqual([]);
    await copies.during("rm data/in/7");
    expect(copies.losses()).toEqual(["data"]);
    expect(copies.reports.at(-1)?.irreversible).toBe(1);
  });

  it("brings back empty folders with the files", async () => {
    const cwd = scratchRepository(FILES, "mkdir -p uploads/new; echo x > new");
    const copies = watched(cwd);
    await copies.during("git clean -qfd");
    await copies.undo();
    expect(readdirSync(join(cwd, "uploads"))).toEqual(["new"]);
  });

  it("keeps line endings and modes in a large repository too", async () => {
    const files = { ".gitattributes": "* text=auto\n", "a.txt": "one\r\n", "b.txt": "two\n" };
    const cwd = scratchRepository(files, "chmod 600 b.txt; touch {1..3000}; git add .; git commit -qm many");
    const copies = watched(cwd);
    await copies.during("rm a.txt");
    await copies.during("rm b.txt");
    await copies.undo(copies.revisions());
    expect(sh(cwd, "cat a.txt; find b.txt -perm 600")).toBe("one\r\nb.txt\n");
  });

  it("never writes through a link that has since taken a folder's place", async () => {
    const [cwd, elsewhere] = [scratchRepository(FILES), scratchFolder({ "b.txt": "theirs" })];
    const copies = watched(cwd);
    await copies.during("rm -r lib");
    symlinkSync(elsewhere, join(cwd, "lib"));
    expect(await copies.undo()).toEqual([[join(cwd, "lib/b.txt"), expect.stringContaining("a link")]]);
    expect(treeOf(elsewhere)).toEqual({ "/b.txt": "100644 theirs" });
  });

  it("does not put one call's change down to another that runs beside it", async () => {
    const cwd = scratchRepository(FILES);
    const copies = watched(cwd);
    const endLong = await copies.begin();
    const endEdit = await copies.begin([join(cwd, "a.txt")]);
    sh(cwd, "echo edited > a.txt; echo built > out.txt");
    expect([await endEdit(), await endLong()]).toEqual([["a.txt"], ["out.txt"]]);
  });
});

describe("what only git held", () => {
  const FILES = { "a.txt": "one\n", "lib/b.txt": "two\n" };
  const WORK = `git remote add origin ../none; git switch -qc wip; echo wip > c.txt; git add .; git commit -qm wip
    git switch -q main; echo stashed > a.txt; git stash -q; echo three staged words > a.txt; git add .; echo later > a.txt`;
  const PRUNE = "git reflog expire --expire-unreachable=now --all; git gc -q --prune=now";
  const stateOf = (cwd: string) => [
    sh(cwd, "git fsck --no-dangling; git show-ref --head; git stash list; git ls-files -s; git remote"),
    treeOf(cwd),
  ];

  it.each<[string, unknown[]]>([
    [`git reset -q --hard; ${PRUNE}`, ["a.txt", "a.txt (staged)"]],
    ["git add a.txt", ["a.txt (staged)"]],
    [`git branch -qD wip; git stash clear; ${PRUNE}`, [".git (branch wip)", expect.stringContaining(".git (stash ")]],
    ["rm -rf .git lib", [".git"]],
    ["rm -rf .git/objects/??", [".git"]],
    ['rm -rf "$PWD"', ["a.txt", ".git"]],
  ])("is reported and brought back after %s", async (command, losses) => {
    const cwd = scratchRepository(FILES, WORK);
    const [before, copies] = [stateOf(cwd), watched(cwd)];
    await copies.during(command);
    expect(copies.losses()).toEqual(losses);
    expect(await copies.undo()).toEqual([]);
    expect(stateOf(cwd)).toEqual(before);
  });

  it("is no loss where it is committed, stashed, popped, or amended", async () => {
    const copies = watched(scratchRepository(FILES, WORK));
    for (const command of [
      "git stash -q",
      "git stash pop -q --index; git stash -qm again",
      "git stash pop -q --index",
      "git commit -qm one; git commit -qam two",
      "git commit -q --amend -m three; git gc -q",
    ]) {
      await copies.during(command);
      expect(copies.losses(), command).toEqual([]);
    }
  });

  it("is no loss where a call made the repository, until that has new commits", async () => {
    const copies = watched(scratchRepository(FILES));
    const commit = "git -C r commit -q --allow-empty -m $RANDOM$RANDOM";
    await copies.during(`git init -q r; ${commit}`);
    await copies.during(`rm -rf r; git init -q r; ${commit}`);
    expect(copies.losses()).toEqual([]);
    await copies.during(commit);
    await copies.during("rm -rf r");
    expect(copies.losses()).toEqual(["r/.git"]);
  });

  it("is not lost by a call in another worktree, or with a worktree, whose files come back usable", async () => {
    const cwd = scratchRepository(FILES, "echo x > a.txt; git stash -q; git worktree add -q w");
    const copies = watched(cwd);
    const other = watched(join(cwd, "w"), copies.store.folder, "w");
    const end = await copies.begin();
    await other.during("git stash pop -q; git commit -qam x");
    expect(await end()).toEqual(["w/a.txt"]);
    await copies.during("git worktree remove w");
    expect(copies.losses()).toEqual([]);
    expect(await copies.undo()).toEqual([]);
    expect(sh(cwd, "cat w/a.txt; git -C w status -s")).toBe("x\n?? ./\n");
  });

  it("does not come back where the run that is undone made it", async () => {
    const cwd = scratchRepository(FILES);
    const [before, copies] = [stateOf(cwd), watched(cwd)];
    await copies.during(
      "echo x > a.txt; git add .; GIT_COMMITTER_DATE='@4102444800 +0000' git stash -q; git stash apply -q --index",
    );
    await copies.during("echo y > a.txt");
    await copies.during("git reset -q --hard; git stash pop -q");
    await copies.undo(copies.revisions());
    expect(stateOf(cwd)).toEqual(before);
  });

  it("comes back beside later commits, and no undo takes a commit away", async () => {
    const cwd = scratchRepository(FILES, WORK);
    const [main, copies] = [sh(cwd, "git rev-parse main"), watched(cwd)];
    await copies.during("rm -rf .git lib; git init -qb main; git add .; git commit -qm anew");
    const [call, later] = [copies.revisions(), sh(cwd, "git commit -q --allow-empty -m later; git rev-parse main")];
    for (const chosen of [call, undefined, call]) {
      expect(await copies.undo(chosen)).toEqual([]);
      expect(sh(cwd, "git fsck --no-dangling; git rev-parse main replaced/main")).toBe(main + later);
    }
    expect(sh(cwd, "cat lib/b.txt; git show :a.txt")).toBe("two\nthree staged words\n");
  });

  it("outlasts a later pruning and a sweep, and moves no branch", async () => {
    const cwd = scratchRepository(FILES, "echo x > c.txt; git add .; git commit -qm c");
    const [main, copies] = [sh(cwd, "git rev-parse main~ main"), watched(cwd)];
    await copies.during("git reset -q --hard HEAD~");
    await copies.during(PRUNE);
    vi.useFakeTimers({ now: Date.now() + COPY_MS / 2, toFake: ["Date"] });
    sweep(copies.store);
    expect(await copies.undo()).toEqual([]);
    expect(sh(cwd, "git rev-parse main recovered/main; cat c.txt")).toBe(`${main}x\n`);
  });

  it("comes back in a submodule that went with its folder", async () => {
    const made = 'git clone -q . lib2; git -c protocol.file.allow=always submodule -q add "$PWD/lib2" in';
    const cwd = scratchRepository(FILES, made);
    const [before, copies] = [[stateOf(cwd), stateOf(join(cwd, "in"))], watched(cwd)];
    await copies.during("rm -rf in lib2 .git");
    expect(await copies.undo()).toEqual([]);
    expect([stateOf(cwd), stateOf(join(cwd, "in")), sh(cwd, "git -C lib2 log --format=%s")]).toEqual([
      ...before,
      "start\n",
    ]);
  });
});

describe("space", () => {
  const filesIn = ({ folder }: CopyStore) => readdirSync(folder, { recursive: true }).length;

  it("does not grow with calls that change nothing, even if their results never come", async () => {
    const cwd = scratchRepository({ "a.txt": "one" }, "echo x > new");
    const copies = watched(cwd);
    await copies.during(":");
    const first = filesIn(copies.store);
    for (let call = 0; call < 5; call++) await copies.during("touch .git/index.lock; rm .git/index.lock");
    expect(filesIn(copies.store)).toBe(first);
    for (let call = 0; call < 30; call++) await copies.begin();
    expect(filesIn(copies.store)).toBeLessThanOrEqual(first + 24);
  });

  it("is not taken by a whole repository for each commit that was amended", async () => {
    const copies = watched(scratchRepository({ "a.txt": "one" }));
    await copies.during("git commit -q --amend -m other");
    // As when there is no room for it.
    copies.store.remove("latest-repositories");
    vi.useFakeTimers({ now: Date.now() + COPY_MS / 2, toFake: ["Date"] });
    sweep(copies.store);
    expect(copies.store.kept()).toEqual([]);
    expect(await copies.undo()).toEqual([]);
  });

  it("is given back oldest first past its size, and whole past its age", async () => {
    const cwd = scratchRepository({ "a.txt": "one" }, "for n in old new; do head -c 100000 /dev/urandom > $n; done");
    const copies = watched(cwd);
    const objects = join(copies.store.folder, "store.git/objects");
    const stored = () => Object.keys(treeOf(objects));
    await copies.during("rm old");
    await copies.during("rm new");
    for (const name of stored()) utimesSync(objects + name, 1, 1);
    sweep(copies.store, 150_000);
    expect([copies.revisions().map(({ id }) => id), stored().length]).toEqual([["case_2"], 1]);
    expect(await copies.undo()).toEqual([]);

    vi.useFakeTimers({ now: Date.now() + COPY_MS + 60_000, toFake: ["Date"] });
    sweep(copies.store);
    expect([copies.revisions(), stored()]).toEqual([[], []]);
    expect(readdirSync(join(copies.store.folder, "repositories"))).toEqual([]);
  });
});

it.each([
  ["+export TOKEN=abc", true, "+export TOKEN=••••"],
  ["-two plain words", true, "-••••"],
  ["+MIIEvQIB==", true, "+••••"],
  ["@@ -1,2 +1,2 @@", true, "@@ -1,2 +1,2 @@"],
  ['+  "apiKey": "abc",', false, '+  "apiKey": ••••'],
  ["+<li key={id}>", false, "+<li key={id}>"],
])("masks %s", (line, isOfSecrets, shown) => expect(masked(line, isOfSecrets)).toBe(shown));
