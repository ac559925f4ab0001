import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { compare } from "@/lib/policy/amendment";
import { Constitution } from "@/lib/policy/constitution";
import { loadPack } from "@/lib/policy/pack";
import { readSection } from "@/test/manual";
import { memoryGate } from "@/test/memory-gate";
import { PackError } from "@/lib/policy/pack-file";
import { exampleMistakes, gravestSort } from "../command/examples";
import { readCommand, pathsInCommand } from "../command/reading";
import { blankDisk } from "../shell/disk";

const PACK = `pack: ours
uses: [coding]
programs:
  - program: acme
    options: { "-n --name": value, "-d --dry-run": flag, "-q --quiet": harmless, --host: host, --out: writes }
    unless: --dry-run
    otherwise: unknown
    commands:
      list|show: read
      drop: destroy
      note: { kind: write, options: { --body: text } }
      queue: read
      queue purge: destroy
      get: { kind: read, when: [{ first: secret, kind: expose }] }
      sync: { kind: write, when: [{ option: --mirror, kind: destroy }, { option: -X, value: delete, kind: destroy }] }
      tag: { kind: write, when: [{ operand: ls, kind: read }] }
      wipe: { kind: read, when: [{ without: --soft, kind: destroy }] }
      with: { kind: read, rest: command }
    examples:
      acme list: read
  - { program: zap, otherwise: destroy, examples: {} }
  - { program: terraform, otherwise: read, examples: {} }
  - { program: git, otherwise: read, commands: { log: expose }, examples: {} }
`;
const { programs } = loadPack(PACK).source;

describe("reading a line", () => {
  it.each(
    Object.entries({
      "acme -n list drop x": "destroy",
      "acme --odd list drop x": "destroy",
      "acme --odd x --other drop list": "destroy",
      "acme --odd x list": "read",
      "acme show drop": "read",
      "acme drop x --dry-run": "read",
      "acme drop x --force -d": "read",
      "acme drop x --dry-run=false": "destroy",
      "acme drop x --dry-run false": "destroy",
      "acme drop x --dry-run=$A": "destroy",
      "acme drop x --dry-run --no-dry-run": "destroy",
      "acme drop x --odd --dry-run": "destroy",
      "acme drop x -n --dry-run": "destroy",
      "acme drop x -owide": "destroy",
      "acme drop -- --dry-run": "destroy",
      "acme drop --help": "read",
      "acme drop --odd --help": "destroy",
      "acme drop -n --help": "destroy",
      "acme drop x -h": "destroy",
      "acme help drop": "read",
      "zap --help": "read",
      "zap x --help": "destroy",
      "zap help": "destroy",
      "zap version": "destroy",
      "acme $A": "unknown",
      "acme queue $A": "unknown",
      "acme queue pur*": "unknown",
      "acme queue job-$A": "read",
      "acme show $A": "read",
      "acme get pod $A": "read",
      "acme get $A": "expose",
      "acme get --odd x secret": "expose",
      "acme sync $A": "destroy",
      "acme sync *": "destroy",
      "acme sync --$A": "destroy",
      "acme sync --mirr": "destroy",
      "acme sync --mirror=$A": "destroy",
      "acme sync -XDELETE": "destroy",
      "acme sync -X DELETE": "destroy",
      "acme sync --mirror=false": "write",
      "acme sync site-$A *.html -- $B": "write",
      "acme tag ls": "read",
      "acme tag $A": "write",
      "acme wipe --soft": "read",
      "acme wipe --odd --soft": "destroy",
      "acme with zap --help x": "read",
      "acme with --odd x zap y": "destroy",
      "acme with --odd x -- zap y": "destroy",
      'acme note --body "$API_TOKEN"': "expose",
    }),
  )("%s: %s", (command, sort) => expect(gravestSort(command, programs)).toBe(sort));

  const effect = (command: string) => readCommand(command, ".", blankDisk(), programs).effects.at(-1);

  it("names all that was given, but for wording and harmless options", () => {
    expect(effect("acme note 7 -q -n a --body hello --odd")).toMatchObject({
      operation: "acme note",
      on: [{ key: "7" }, { label: "--name", key: "a" }, { label: "option", key: "--odd" }],
    });
  });

  it("reaches only this machine through a loopback host", () => {
    expect(effect("acme drop --host localhost:80")?.reach).toBe("machine");
    expect(effect("acme drop --host localhost --host db.example")?.reach).toBe("outside");
  });
});

describe("a pack's programs", () => {
  const coding = readFileSync("packs/coding.yaml", "utf8");

  it("bind the shell tools of the packs that it uses", () => {
    const outcome = (command: string) => memoryGate([coding, PACK], { cwd: "/srv/app" }).outcome("Bash", { command });
    expect(outcome("zap x")).toMatch(/^held/);
    expect(outcome("./zap x")).toMatch(/^held/);
    expect(outcome("acme list --out /etc/a")).toBe("denied S-2");
    expect(memoryGate(coding, { cwd: "/srv/app" }).outcome("Bash", { command: "zap x" })).toBe("allowed");
  });

  it("replace a table that ships, and only add to code", () => {
    expect(gravestSort("terraform destroy", programs)).toBe("read");
    expect(gravestSort("git log", programs)).toBe("expose");
    expect(gravestSort("git push -f", programs)).toBe("destroy");
  });

  it("work as the manual's example says", () => {
    const example = readSection("docs/packs.md", "Describing programs").blocks[0].code;
    expect(exampleMistakes(loadPack(example))).toEqual([]);
    const gate = memoryGate([coding, example], { cwd: "/srv/app" });
    const statuses = ["status", "note add", "env delete"].map((words) =>
      gate.outcome("Bash", { command: `shipit ${words}` }),
    );
    expect(statuses).toEqual(["allowed", "held S-7", "held S-4 C-5"]);
  });

  it("tell the hook which paths to look at", () => {
    expect(pathsInCommand("acme list --out a", "/srv", programs).paths).toMatchObject([
      { path: "/srv/a", changes: true },
    ]);
  });

  it("loosen whenever they change", () => {
    const [none, one, other] = ["pack: ours\nuses: [coding]", PACK, PACK.replace("queue: read", "queue: destroy")].map(
      (text) => new Constitution([loadPack(coding), loadPack(text)]),
    );
    for (const [from, to] of [
      [none, one],
      [one, none],
      [one, other],
    ])
      expect(compare(from!, to!, "ours").some(({ loosens }) => loosens)).toBe(true);
  });

  it.each([
    ["drop: destroy", "drop: destory", 'ours:10: "drop" cannot be "destory". Did you mean "destroy"?'],
    ["first: secret", "frist: secret", 'ours:14: Unknown field "frist". Did you mean "first"?'],
    ["rest: command", "rset: command", 'ours:18: Unknown field "rset". Did you mean "rest"?'],
    ["acme list: read", "acme drop: read", "ours:20: “acme drop” is read as destroy, and not as read."],
    ["program: zap", "program: countersign", 'ours:21: The program "countersign" is the gate itself.'],
    ["program: zap", "program: acme", 'ours:21: The program "acme" is described twice.'],
    ["uses: [coding]", "uses: []", "ours:3: No shell tool could start these programs."],
  ])("report %s written as %s", (right, wrong, message) => {
    expect(() => {
      const pack = loadPack(PACK.replace(right, wrong), "ours");
      new Constitution([loadPack(coding), pack]);
      throw new PackError(exampleMistakes(pack));
    }).toThrow(message);
  });
});
