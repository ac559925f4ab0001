import { baseOf, guardedUnder, isEnvFile, mentions, type Guarded } from "@/lib/base/guarded";
import { baseName, isAbsolute, isWithin, resolvePath } from "@/lib/base/path";
import { mentionsCredentials } from "@/lib/base/secret-paths";
import { clip } from "@/lib/base/text";
import type { Sort } from "@/lib/policy/program-schema";
import { valueOf } from "@/lib/policy/values/value";
import type { Carried, Thing } from "@/lib/schema/effect";
import { LABEL } from "@/lib/schema/labels";
import { READ_CREDENTIALS } from "../effects/file";
import { thingOf, UNKNOWN_THING, type Predicted } from "../effects/predicted";
import { SORTS } from "../effects/sorts";
import type { Plainness } from "../origin/fetches";
import type { FileStep, PathState } from "./disk";
import type { Scope, Shell, Streams } from "./shell";
import { EMPTY, fragmentOf, HOLE, isKnown, taintOf, textsOf, UNKNOWN, type ShellValue, type Taint } from "./value";

/** Works out one program's effects. It returns what the program prints, where that is known. */
export type Program = ((invocation: Invocation) => ShellValue | undefined) | ((invocation: Invocation) => void);

const STREAM = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/\d+)$/;
const ENVIRONMENT = /^\/proc\/[^/]+\/environ$/;
const LOOPBACK = /^(?:[a-z+]+:\/\/)?(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[?::1\]?)(?::[\d\uFFFD]+)?(?:[/?]|$)/i;
const GATE_FILES =
  /\.countersign\b|countersign\/(?:dist|bin)\/|\.(?:claude|codex|gemini|cursor|copilot)\W{1,6}(?:settings|hooks|config)/i;
const KEY_FILE = /\/(?:key\.json|signing-key[^/]*\.pem)$/;
/** These print something about a file, and none of its text. */
const MEASURES = /^(?:wc|file|cmp|md5sum|sha\d*sum)$/;
/** Variables that send a request another way, or give its program other settings. */
const REROUTES =
  /proxy|^(?:CURL|WGET|GIT_(?!TERMINAL_PROMPT$|LFS_SKIP_SMUDGE$)|XDG_|NODE_OPTIONS|NETRC|HOME$|HOSTALIASES)|\uFFFD/i;
const MAX_PATH_DEPTH = 64;

export const isLoopback = ({ text }: ShellValue): boolean => LOOPBACK.test(text);

/** What git ignores. `hidden` is only that part of it which also has a hidden name, and `env` only the `.env` files. */
type Skipped = "ignored" | "hidden" | "env";

/** One program with its arguments and streams. Whatever it takes in taints all that it puts out. */
export class Invocation {
  taint: Taint;
  /** It is a file of the project, which may only share its name with the program that a table describes. */
  mayBeNamesake = false;
  private isDescribed = false;

  constructor(
    readonly shell: Shell,
    readonly name: string,
    readonly args: readonly ShellValue[],
    readonly streams: Streams,
  ) {
    this.taint = taintOf([...args, streams.stdin ?? EMPTY]);
  }

  get line(): string {
    return textsOf(this.args).join(" ");
  }

  /** Records an effect of this command. Unless `details` say otherwise, it is on all that the command was given. */
  does(sort: Sort, what = SORTS[sort].says, details: Partial<Predicted> = {}): void {
    // A guess is no ground to halt a run.
    if (sort === "persist" && this.mayBeNamesake)
      return this.does("unknown", "has the name of a program that sets up something that outlives the run", details);
    const { kind, reach, undo } = SORTS[sort];
    const says = what && this.sentence(what);
    this.isDescribed = true;
    this.shell.add({
      ...details,
      operation: clip(details.operation ?? this.name, 200).toWellFormed(),
      kind,
      on: details.on ?? this.things(),
      reach: details.reach ?? reach,
      undo: details.undo ?? undo,
      says,
      carries: details.carries ?? (sort === "install" ? [{ what: "package", says: says ?? "" }] : undefined),
    });
  }

  /** For a program of which nothing more is to be said, so that rules and pages still see it. */
  runs(operation = this.name): void {
    if (this.isDescribed) return;
    this.does("run", undefined, { operation });
    // It may run several tasks.
    this.isDescribed = false;
  }

  /** For what cannot be worked out. The same words may do something else next time, so no waiver covers it. */
  cannotRead(what: string, operation = this.name): void {
    this.does("unknown", what, { operation, on: [...this.things(), UNKNOWN_THING], reach: "machine" });
  }

  runsRemoteCode(): void {
    this.carrying("remote-code", "runs remote content that nobody has seen", "run remote code", [UNKNOWN_THING]);
  }

  usesDownload(what: string, download: ShellValue): void {
    this.carrying("unread-download", what, "use unread download", [this.fileThing(download), ...this.things()]);
  }

  private carrying(carried: Carried["what"], what: string, operation: string, on: Thing[]): void {
    this.does("run", what, {
      operation,
      on,
      reach: "machine",
      carries: [{ what: carried, says: this.sentence(what) }],
    });
  }

  /** For a loss in one file, unless that is the run's own. */
  loses(file: ShellValue, operation: string, what: string, details: Partial<Predicted> = {}): void {
    const { own, outside } = this.look(file);
    const reach = outside === false ? "project" : "machine";
    if (!own) this.does("destroy", what, { operation, on: [this.fileThing(file)], reach, ...details });
  }

  /** For a change to all that a pattern matches, or that a folder holds. Which files those are is not known. */
  changesMany(operation: string, what: string): void {
    this.does("local", what, { operation, bulk: true });
  }

  private sentence(what: string): string {
    return `“${clip(`${this.name} ${this.line}`.trim().replaceAll(HOLE, "…"), 120)}” ${what}.`.toWellFormed();
  }

  /** Its arguments, its input and its surroundings. */
  things(): Thing[] {
    const { stdin } = this.streams;
    return [
      ...textsOf(this.args).map((text) => thingOf(text.startsWith("-") ? LABEL.option : "name", text)),
      ...(stdin ? [thingOf("input", stdin.text)] : []),
      ...this.surroundings(),
    ];
  }

  fileThing(value: ShellValue): Thing {
    return thingOf(LABEL.file, this.resolve(value) ?? HOLE, "path");
  }

  /** The folder and the variables that the command line sets. Both can point a program at other things. */
  surroundings(): Thing[] {
    const { scope, disk } = this.shell;
    const set = [...scope.variables].filter(([name]) => /^(?!(?:OLDPWD|DIRSTACK|BASH_SOURCE)$)[A-Z]\w*$/.test(name));
    return [
      ...(scope.cwd === (disk.root ?? ".") ? [] : [thingOf(LABEL.folder, scope.cwd ?? HOLE, "path")]),
      ...set.map(([name, { text }]) => thingOf(LABEL.option, `${name}=${text}`)),
      ...(scope.mounts?.slice(-1).map(([, root]) => thingOf(LABEL.option, `inside ${baseName(root)}`)) ?? []),
      // Its input may hold statements or names, which a waiver must not take for any others.
      ...(this.streams.stdin?.text ? [thingOf(LABEL.option, `< ${this.streams.stdin.text}`)] : []),
    ];
  }

  /** For text whose use cannot be followed. Where a path's use is known, the pack's own rules guard it. */
  guard(text: string): void {
    const names = (holds: Guarded["holds"]): boolean => mentions(text, holds, this.shell.disk.guarded);
    if (GATE_FILES.test(text) || names("gate")) this.cannotRead("names the gate itself or an agent's hook settings");
    else if (mentionsCredentials(text) || names("credentials")) this.cannotRead("names stored credentials");
  }

  /** The path on this machine. Undefined if it is not known. */
  resolve(value: ShellValue): string | undefined {
    const path = this.locate(value);
    if (path === undefined || STREAM.test(path)) return path;
    const [inner, outer] = this.shell.scope.mounts?.find(([folder]) => isWithin(path, folder)) ?? [];
    if (inner === undefined || outer === undefined) return path;
    return isKnown({ text: outer }) ? resolvePath(`./${path.slice(inner.length)}`, outer) : undefined;
  }

  /** The path as the command itself sees it, which differs inside a container. */
  locate(value: ShellValue): string | undefined {
    const { cwd } = this.shell.scope;
    if (!isKnown(value) || !/^[^\0\n]{1,4096}$/.test(value.text) || (cwd === null && !isAbsolute(value.text)))
      return undefined;
    const path = resolvePath(value.text, cwd);
    return path.split("/").length > MAX_PATH_DEPTH ? undefined : path;
  }

  look(value: ShellValue): PathState {
    const path = this.resolve(value);
    return path === undefined ? {} : this.shell.disk.look(path);
  }

  /** For a program that takes in only a path's name or size, or the names in it. */
  visit(value: ShellValue): void {
    const path = this.resolve(value);
    if (path === undefined || STREAM.test(path)) return;
    this.shell.spend();
    this.shell.disk.apply({ op: "read", path });
  }

  /** For a program that takes in all below a path, but for what it `skips`. One that skips follows no link. */
  takesIn(value: ShellValue, skips?: Skipped): void {
    const spelling = this.resolve(value);
    if (spelling === undefined) return;
    const { disk } = this.shell;
    if (!MEASURES.test(this.name)) disk.takenIn?.(spelling);
    const isHidden = (path: string): boolean => isWithin(path, spelling) && path.includes("/.", spelling.length);
    const known = disk.guarded?.filter(({ path, holds, outOfGit }) => {
      // One in a worktree or in scratch space is not another project's.
      if (holds === "credentials" && isEnvFile(path)) return !skips && disk.look(path).outside;
      return !(outOfGit && (skips === "hidden" ? isHidden(path) : skips === "ignored"));
    });
    // The command itself may have made a link at the pattern's base.
    const base = baseOf(spelling);
    const real = (disk.look(base).path ?? base) + spelling.slice(base.length);
    const [found] = [spelling, real].flatMap(
      (path) => guardedUnder(path, known, value.glob ? "shell" : undefined) ?? [],
    );
    if (found === undefined) return;
    const on = [this.fileThing(value)];
    this.does("expose", `may read ${found}`, { operation: READ_CREDENTIALS, on, reach: "machine" });
  }

  /** For a program that reads the files which its input names. */
  readListed(): void {
    const { stdin } = this.streams;
    for (const text of stdin?.text.split("\n") ?? []) if (text !== "") this.takesIn({ ...stdin, text });
  }

  read(value: ShellValue, shown = false, skips?: Skipped): ShellValue {
    if (value.text === "-" || value.text === "/dev/stdin") return this.streams.stdin ?? UNKNOWN;
    if (value.text === "/dev/null") return EMPTY;
    const path = this.resolve(value);
    if (path === undefined && KEY_FILE.test(value.text)) this.cannotRead("may read a signing key");
    if (path === undefined || STREAM.test(path)) return { ...taintOf([value]), ...UNKNOWN };
    const { disk } = this.shell;
    this.shell.inputs.push(path);
    this.takesIn(value, skips);
    const { secret, remote } = disk.look(path);
    const taint: Taint = { secret: secret ? "file" : ENVIRONMENT.test(path) ? "variable" : undefined, remote };
    this.taint = taintOf([this.taint, taint]);
    this.shell.spend();
    disk.apply({ op: "read", path, shown, seen: !MEASURES.test(this.name) });
    return { ...taint, text: disk.written(path) ?? HOLE, revealing: ENVIRONMENT.test(path) };
  }

  change(op: FileStep["op"], value: ShellValue, details: Partial<FileStep> = {}): void {
    if (value.text === "") return;
    const [, host] = /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(value.text) ?? [];
    if (host) return this.contact({ text: host }, true);
    const path = this.resolve(value);
    // A pattern for hidden names could reach any guarded folder, or the folder above.
    if (path === undefined || (value.glob && /(?:^|\/)\.(?!\.?\/)[^/]*[*?[]/.test(value.text) && op !== "delete"))
      return this.cannotRead(`would ${op} a path that is not known until it runs`, `${op} unknown path`);
    if (STREAM.test(path) && op !== "delete" && op !== "move") return;
    if (value.glob && path.includes("/**/") && op !== "delete")
      this.changesMany("change files", "changes every file that it finds");
    this.shell.spend();
    if (op === "write" || op === "edit") this.shell.loaded.delete(path);
    this.shell.disk.apply({ op, path, ...details });
  }

  write(value: ShellValue, content: ShellValue = UNKNOWN): void {
    this.change("write", value, { content: { ...content, ...taintOf([content, this.taint]) } });
  }

  /** For `>` and `tee`, which empty their file before anything has been read. */
  pour(file: ShellValue, content: ShellValue, appends: boolean): void {
    if (!appends && this.streams.upstream?.includes(this.resolve(file) ?? ""))
      this.loses(file, "empty file", "empties the file before the command can read it", { forced: true });
    const edits = appends ? [{ oldText: "", newText: content.text }] : undefined;
    this.change(appends ? "edit" : "write", file, { content, folder: false, edits });
  }

  /** A change in place, whose result is not known. `fragment` is text that may end up in the file. */
  edit(value: ShellValue, fragment = "", edits?: FileStep["edits"]): void {
    if (value.glob && !value.text.includes("/**/") && !this.look(value).own)
      this.changesMany("change files", "changes every file that matches a pattern");
    const revealing = this.args.some((arg) => arg.revealing);
    this.change("edit", value, { content: { ...this.taint, text: fragmentOf(fragment), revealing }, edits });
  }

  /** For a program that changes unnamed files at or under a path: only the place can be judged. */
  worksIn(value: ShellValue): void {
    if (this.look(value).outside) this.change("edit", value, { content: EMPTY });
  }

  /** For a program that runs what a folder's own files tell it to. */
  buildsIn(folder: ShellValue): void {
    if (this.look(folder).remote) this.usesDownload("runs a download that has not been read", folder);
  }

  /** The text of a file that the run wrote or changed. */
  written(value: ShellValue): string | undefined {
    const path = this.resolve(value);
    // Looking is what makes a hook gather the file's facts.
    this.look(value);
    return path === undefined ? undefined : this.shell.disk.written(path);
  }

  /** Judges another command in this one's place, as a wrapper runs it. */
  invoke(argv: readonly ShellValue[]): ShellValue {
    return this.shell.invoke(argv, this.streams);
  }

  /** Judges another command as this one's child, which cannot change this shell's folder or variables. */
  start(argv: readonly ShellValue[], changes?: Partial<Scope>): ShellValue {
    return this.shell.subshell(() => this.invoke(argv), changes);
  }

  /** As `start`, for shell code. */
  startCode(code: string): void {
    this.shell.subshell(() => this.shell.source(code, this.streams));
  }

  /** `through`: a link is followed, and it is the content there that goes. */
  remove(value: ShellValue, folder?: boolean, through = /\/\.?$/.test(value.text)): void {
    this.change("delete", value, { folder, itself: !through });
  }

  private given(): string {
    return this.streams.stdin?.text ? `${this.line} < ${this.streams.stdin.text}` : this.line;
  }

  private sendsSecret(address: ShellValue): void {
    const details = { operation: "send secret", on: [thingOf(LABEL.host, address.text), ...this.things()] };
    if (this.taint.secret !== "file")
      return this.does("expose", "sends out a variable that may hold a credential", details);
    const what = "sends out what was read from a file of secrets";
    this.does("expose", what, { ...details, carries: [{ what: "credential", says: this.sentence(what) }] });
  }

  /** `sends`: local data goes along, beyond what the command line spells out. `payload` stands for that data. */
  contact(address: ShellValue, sends = false, method?: string, payload = this.given(), plain?: Plainness): void {
    if (isLoopback(address)) return;
    if (this.taint.secret) this.sendsSecret(address);
    if (!isKnown(address)) return this.cannotRead("contacts an address that is not known until it runs");
    const isRerouted = [...this.shell.scope.variables.keys()].some((name) => REROUTES.test(name));
    this.shell.reading.contacts.push({ address: address.text, plain: sends || isRerouted ? undefined : plain });
    const { kind, key } = valueOf(address.text);
    this.shell.add({
      operation: this.name.toWellFormed(),
      kind: sends ? "send" : "read",
      on: [
        { label: LABEL.host, kind, key },
        ...(sends && method ? [thingOf(LABEL.option, method)] : []),
        ...(sends && payload ? [thingOf(LABEL.payload, payload)] : []),
      ],
      reach: "outside",
      undo: sends ? "unknown" : "yes",
      says: sends ? `This sends local data to ${clip(key, 200)}, which the operator did not name.` : undefined,
    });
  }
}
