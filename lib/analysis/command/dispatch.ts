import { ARCHIVERS, cpio } from "../programs/archives";
import { BUILTINS } from "../programs/builtins";
import { mayCompose } from "../programs/composing";
import { docker } from "../programs/containers";
import { describeBy, packTablesFor, tableFor, type Extension } from "../programs/described";
import { FILE_PROGRAMS } from "../programs/files";
import { FINDERS } from "../programs/find";
import { countersign } from "../programs/gate";
import { git } from "../programs/git";
import { INTERPRETERS, runFile } from "../programs/interpreters";
import { answerTo, NAME_PROGRAMS, namesMachine } from "../programs/names";
import { NETWORK_PROGRAMS } from "../programs/network";
import { PACKAGE_MANAGERS } from "../programs/packages";
import { programName, table } from "../programs/program";
import { fetchDeclared, RUNNERS } from "../programs/runners";
import { TEXT_PROGRAMS } from "../programs/text";
import { describeUnlisted } from "../programs/unlisted";
import { cmdlet, isCmdlet, isWindowsDelete, WINDOWS_SHELLS } from "../programs/windows";
import { WRAPPERS } from "../programs/wrappers";
import type { Shell, Streams } from "../shell/shell";
import { Invocation, type Program } from "../shell/invocation";
import { EMPTY, isKnown, taintOf, UNKNOWN, type ShellValue } from "../shell/value";

const PROGRAMS = new Map<string, Program>([
  ...BUILTINS,
  ...FILE_PROGRAMS,
  ...FINDERS,
  ...ARCHIVERS,
  ...NAME_PROGRAMS,
  ...RUNNERS,
  ...TEXT_PROGRAMS,
  ...INTERPRETERS,
  ...NETWORK_PROGRAMS,
  ...WRAPPERS,
  ...WINDOWS_SHELLS,
  ["countersign", countersign],
  ...table<Program>({
    "docker-compose podman-compose": (invocation) =>
      invocation.invoke([{ text: "docker" }, { text: "compose" }, ...invocation.args]),
  }),
]);

/** Programs that change only the paths that their code here names, or only start others. A table says so by `read`. */
const EXACT = new Set(
  [BUILTINS, FILE_PROGRAMS, FINDERS, NAME_PROGRAMS, TEXT_PROGRAMS, WRAPPERS]
    .flatMap((programs) => [...programs.keys()])
    .filter((name) => !/^(?:patch|ed|ex|n?vim?|nano|emacs|openssl|gpg|yq|direnv|script|parallel)$/.test(name))
    .concat("sh", "bash", "zsh", "dash"),
);

const SUMS_UP = /^wc$|sum$/;

/** Programs that are part table and part code. */
const EXTENSIONS = new Map([
  ...PACKAGE_MANAGERS,
  ...table<Extension>({ git, cpio, "docker podman nerdctl finch": docker }),
]);

/** Found on the path, by an absolute path, or among the project's dependencies. A dotted name is a Python module. */
const INSTALLED = /^[^/.]*(?:\.(?:sh|exe|cmd|bat))?$|^\/|\.bin\//;

const hasTable = (shell: Shell, name: string): boolean =>
  tableFor(name) !== undefined || packTablesFor(shell, name).length > 0;

export const isKnownProgram = (shell: Shell, name: string): boolean => PROGRAMS.has(name) || hasTable(shell, name);

/** A pack's table takes the place of the one that ships, but only adds to a program that is code. */
function applyTables(invocation: Invocation): ShellValue | undefined {
  const { name, shell } = invocation;
  const [shipped, ofPacks, extension] = [tableFor(name), packTablesFor(shell, name), EXTENSIONS.get(name)];
  for (const own of ofPacks) describeBy(invocation, own);
  const isReplaced = ofPacks.length > 0 && !extension && !PROGRAMS.has(name);
  return shipped && !isReplaced ? describeBy(invocation, shipped, extension) : undefined;
}

/** A script that the run wrote, or a download, where the word or `PATH` leads to one. */
function scriptFor(invocation: Invocation, word: ShellValue): ShellValue | undefined {
  const folders = invocation.shell.scope.variables.get("PATH")?.text.split(":") ?? [];
  const places = word.text.includes("/") ? [word] : folders.map((folder) => ({ text: `${folder}/${word.text}` }));
  return places.find((place) => {
    const path = invocation.resolve(place);
    return path !== undefined && (invocation.shell.disk.written(path) !== undefined || invocation.look(place).remote);
  });
}

/** Judges one simple command, and returns what it would print. */
export function runProgram(shell: Shell, [word, ...args]: readonly ShellValue[], streams: Streams): ShellValue {
  if (!word) return EMPTY;
  const name = programName(word.text);
  const invocation = new Invocation(shell, name, args, streams);
  const script = scriptFor(invocation, word);
  const program = PROGRAMS.get(name);
  const answer = answerTo(invocation);
  const isInstalled = INSTALLED.test(word.text);
  const isScript = word.text.includes("/") && !/\.bin\/|\b(?:venv|env)\/bin\//.test(word.text);
  invocation.mayBeNamesake = isScript && !(invocation.look(word).outside ?? isInstalled);
  let printed: ShellValue | undefined;
  if (word.remote) invocation.runsRemoteCode();
  // The rest of the script sets that variable, and came with the project.
  else if (word.inherited && shell.scope.partial) invocation.runs("run the script's own program");
  else if (!isKnown(word) || (word.glob && name !== "["))
    invocation.cannotRead("runs a program that is not known until it runs");
  else if (answer && !script) printed = answer;
  else {
    printed = applyTables(invocation);
    fetchDeclared(invocation);
    if (script) printed = runFile(invocation, script, args);
    else if (isWindowsDelete(invocation)) cmdlet(invocation);
    else if (program) printed = program(invocation) as ShellValue | undefined;
    else if (!hasTable(shell, name) && isCmdlet(word.text, args)) cmdlet(invocation);
    // A project's own script may only share its name with a table, so it is judged as one that has none, too.
    else if (!hasTable(shell, name) || (isScript && !isInstalled)) {
      if (word.text.includes("/")) runFile(invocation, word, args);
      describeUnlisted(invocation, isInstalled);
    }
  }
  if (program ? !EXACT.has(name) || isScript : !answer && !hasTable(shell, name)) shell.reading.anywhere = true;
  if (script || mayCompose(invocation)) shell.reading.composes = true;
  return {
    ...(printed ?? UNKNOWN),
    // A filter passes on what it is given.
    ...(TEXT_PROGRAMS.has(name) && !SUMS_UP.test(name) && streams.stdin?.revealing && { revealing: true }),
    ...taintOf([invocation.taint, printed ?? EMPTY, { machine: namesMachine(invocation) }]),
  };
}
