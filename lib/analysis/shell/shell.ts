import type { Function as ShellFunction } from "unbash";
import { canonical } from "@/lib/base/json";
import type { ProgramSource } from "@/lib/policy/program-schema";
import { namingOf } from "../scan/secrets/names";
import { unreadable, type Install, type Predicted } from "../effects/predicted";
import type { KeptVariables } from "@/lib/schema/change";
import type { Plainness } from "../origin/fetches";
import { blankDisk, type Disk, type FileStep } from "./disk";
import { HOLE, UNKNOWN, type ShellValue } from "./value";

/** A package manager, and its folder if that is known and on this machine. */
export type Installer = { program: string; folder?: string };

/** What was found in one command line. What it does to paths is with its disk. */
export type Reading = {
  effects: Predicted[];
  /** `plain` is set where nothing of the agent's choosing goes with the address. */
  contacts: { address: string; plain?: Plainness }[];
  /** It may print a link that the agent put together. */
  composes?: true;
  installs: (Install & Installer)[];
  /** Where it installs all that `package.json` declares. */
  manifests: Installer[];
  /** It runs something that may change files which the line does not name. */
  anywhere?: true;
  /** It leaves something running in the background. */
  outlasts?: true;
  /** It starts a program that runs what is typed into it. */
  listens?: true;
  /** What its effect says of the line's own bad syntax. */
  unparsed?: string;
  /** The folder in which the command ends, if it is known, and whether its last act was to go there. */
  end?: { folder: string; entered: boolean };
  /** What a shell that lasts would keep for its next command. */
  left?: KeptVariables;
};

/** What a subshell gets a copy of. */
export type Scope = {
  /** Null once it is not known. */
  cwd: string | null;
  variables: Map<string, ShellValue>;
  functions: Map<string, ShellFunction>;
  /** `$1` and on, if known. */
  args?: ShellValue[];
  /** The folder in which git has surely left the branch that the call began on. */
  switchedIn?: string | null;
  /** Inside one of the project's scripts, of which only the stretches that the run changed are known. */
  partial?: boolean;
  /** Inside a container: each of its folders with the path that stands for it here, innermost first. */
  mounts?: [inner: string, outer: string][];
};

export type Streams = {
  stdin?: ShellValue;
  /** The output goes to the agent, and not into a pipe or a file. */
  shown: boolean;
  /** The files that earlier commands of the same pipeline read. */
  upstream?: readonly string[];
};

/** Programs run what these hold. */
const COMMAND_VARIABLE =
  /^(?:GIT_(?:SSH_COMMAND|EXTERNAL_DIFF|SEQUENCE_EDITOR)|(?:GIT_)?(?:EDITOR|PAGER)|VISUAL|PROMPT_COMMAND)$/;

const SECRET_NAME = /TOKEN|SECRET|PASSW|CREDENTIAL|(?:^|_)(?:API)?KEY(?:_|$)/i;

const MAX_STEPS = 5000;
const MAX_DEPTH = 40;
const MAX_EFFECTS = 1000;

/** The state of one reading of a command line. */
export abstract class Shell {
  reading: Reading = { effects: [], contacts: [], installs: [], manifests: [] };
  scope: Scope;
  /** The tables that packs add to those that ship. */
  programs: readonly ProgramSource[] = [];
  /** Where the latest command went, if it was a `cd`. */
  entered?: string;
  /** The tests and modules that have been searched, since they may import one another. */
  readonly loaded = new Set<string>();
  /** The files whose text has been read, in order. */
  readonly inputs: string[] = [];
  /** The commands that were started in the background, each with its variables, as one text. */
  readonly jobs: string[] = [];
  /** A file of secrets was loaded into variables whose names are not known. */
  holdsSecrets = false;
  /** The variables that programs get too. */
  readonly exported = new Set<string>();
  /** A program was started that runs what is typed into it, here or on another machine. */
  listens = false;
  /** Code that has been read, and not yet searched for `names`. */
  protected readonly unsearched: string[] = [];
  /** Every word of that code, but for those that follow a `$`. */
  private readonly names = new Set<string>();
  private added = new Set<string>();
  private steps = 0;
  protected depth = 0;

  constructor(
    public disk: Disk,
    cwd: string | null,
    readonly home: string,
  ) {
    this.scope = { cwd, variables: new Map(), functions: new Map() };
  }

  /** Judges shell code, and returns what it would print. */
  abstract source(code: string, streams: Streams): ShellValue;
  abstract invoke(argv: readonly ShellValue[], streams: Streams): ShellValue;
  /** Whether code or a table describes a program. */
  abstract knows(name: string): boolean;

  add(effect: Predicted): void {
    const id = canonical(effect);
    if (!this.added.has(id) && this.reading.effects.push(effect) === MAX_EFFECTS)
      throw new Error("it does too many things");
    this.added.add(id);
  }

  /** For a stretch of the command line that cannot be read. */
  cannotRead(why: string): void {
    this.add(unreadable(why));
  }

  set(name: string, value: ShellValue): void {
    this.scope.variables.set(name, value);
    if (COMMAND_VARIABLE.test(name)) this.subshell(() => this.source(value.text, { shown: false }));
    if (name === "BASH_ENV") this.subshell(() => this.invoke([{ text: "source" }, value], { shown: false }));
  }

  /** What a variable from before the command line may hold. */
  inheritedValue(name: string): ShellValue {
    const naming = namingOf(name);
    const isNamed = SECRET_NAME.test(name) || naming === "secret";
    const revealing = naming !== "plain" && (isNamed || (this.holdsSecrets && /^[A-Z]/.test(name)));
    return { text: HOLE, secret: isNamed || this.holdsSecrets ? "variable" : undefined, revealing };
  }

  /** Whether the line may set a variable at any point, since a trap, an alias or a job runs later than it is read. */
  maySet(name: string): boolean {
    for (const code of this.unsearched.splice(0))
      for (const [word] of code.matchAll(/(?<![\w$]|\$\{)\w+/g)) this.names.add(word);
    return this.names.has(name) || [...this.scope.variables.keys()].some((text) => text.includes(HOLE));
  }

  /** A number that this reading has not given before. */
  fresh(): number {
    return Math.floor(++this.steps);
  }

  spend(steps = 1): void {
    if ((this.steps += steps) > MAX_STEPS) throw new Error("it has too many steps");
  }

  nested<T>(work: () => T): T {
    this.spend();
    if (++this.depth > MAX_DEPTH) throw new Error("it is nested too deeply");
    const result = work();
    this.depth--;
    return result;
  }

  subshell<T>(work: () => T, changes: Partial<Scope> = {}): T {
    const outer = this.scope;
    this.scope = { ...outer, variables: new Map(outer.variables), functions: new Map(outer.functions), ...changes };
    const result = work();
    this.scope = outer;
    return result;
  }

  /** What some work would do on another machine. None of it is recorded. */
  elsewhere(work: () => void): { effects: Predicted[]; steps: FileStep[] } {
    const { reading, disk, added } = this;
    const steps: FileStep[] = [];
    const effects: Predicted[] = [];
    [this.reading, this.disk, this.added] = [
      { effects, contacts: [], installs: [], manifests: [] },
      blankDisk(steps),
      new Set(),
    ];
    try {
      this.subshell(work, { cwd: "/app", variables: new Map(), functions: new Map(), mounts: [] });
    } finally {
      [this.reading, this.disk, this.added] = [reading, disk, added];
    }
    return { effects, steps };
  }

  /** For code that may or may not run: whatever it changes is unknown afterwards. */
  perhaps(work: () => ShellValue): ShellValue {
    const [printed, inner] = this.subshell(() => [work(), this.scope] as const);
    const { scope } = this;
    if (inner.cwd !== scope.cwd) scope.cwd = null;
    if (inner.args !== scope.args) scope.args = undefined;
    for (const [name, value] of inner.variables) {
      if (value.text !== scope.variables.get(name)?.text) scope.variables.set(name, { ...value, ...UNKNOWN });
    }
    scope.functions = inner.functions;
    return printed.text === "" ? printed : { ...printed, ...UNKNOWN };
  }
}
