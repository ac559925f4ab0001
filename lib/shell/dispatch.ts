import { Call, type Program } from "./call";
import { ARCHIVERS } from "./programs/archives";
import { BUILTINS } from "./programs/builtins";
import { checkClient, isClient } from "./programs/check-client";
import { CONTAINERS } from "./programs/containers";
import { DATABASES } from "./programs/databases";
import { FILE_PROGRAMS } from "./programs/files";
import { FINDERS } from "./programs/find";
import { git } from "./programs/git";
import { INTERPRETERS, runFile } from "./programs/interpreters";
import { answerTo, NAME_PROGRAMS, namesMachine } from "./programs/names";
import { NETWORK_PROGRAMS } from "./programs/network";
import { PACKAGE_MANAGERS } from "./programs/packages";
import { RUNNERS } from "./programs/runners";
import { TEXT_PROGRAMS } from "./programs/text";
import { WRAPPERS } from "./programs/wrappers";
import type { Shell, Streams } from "./shell";
import { baseName, EMPTY, isKnown, setOf, taintOf, UNKNOWN, type Value } from "./value";

const PROGRAMS = new Map<string, Program>([
  ...BUILTINS,
  ...FILE_PROGRAMS,
  ...FINDERS,
  ...ARCHIVERS,
  ...NAME_PROGRAMS,
  ...RUNNERS,
  ...CONTAINERS,
  ...DATABASES,
  ...TEXT_PROGRAMS,
  ...INTERPRETERS,
  ...NETWORK_PROGRAMS,
  ...PACKAGE_MANAGERS,
  ...WRAPPERS,
  ["git", git],
]);

/** Among the arguments of a program that no table has, one of these is taken to start a command. */
const TELLING = setOf(
  "rm rmdir shred dd mv find git sh bash zsh sudo curl wget ssh scp rsync xargs crontab npm pip python node perl ruby",
);

/** Clients whose names are also everyday words, such as the name of a test. */
const EVERYDAY = setOf(
  "at batch mail service halt shutdown mount port snap go cmd vault passwd countersign code cursor security pass op bundle flux mc defaults",
);

/** Formatters, and linters that are told to mend. */
const REWRITES = /^(?:black|isort|rustfmt|ruff format|gofmt -w) | --(?:write|fix|in-place) /;

export const isKnownProgram = (name: string): boolean => PROGRAMS.has(name) || isClient(name);

/** `/usr/bin/python3.12` is `python`. Some file systems ignore letter case. */
function programName(word: string): string {
  return baseName(word)
    .toLowerCase()
    .replace(/\.(?:exe|cmd)$|(?<=^countersign)\.js$/, "")
    .replace(/^(python|pypy|pip|perl|ruby|php|lua)[\d.]+$|^(mkfs)\..*/, "$1$2");
}

/** A script that the run wrote, or a download, where the word or `PATH` leads to one. */
function scriptFor(call: Call, word: Value): Value | undefined {
  const folders = call.shell.scope.variables.get("PATH")?.text.split(":") ?? [];
  const places = word.text.includes("/") ? [word] : folders.map((folder) => ({ text: `${folder}/${word.text}` }));
  return places.find((place) => {
    const path = call.resolve(place);
    return path !== undefined && (call.shell.disk.written(path) !== undefined || call.look(place).remote);
  });
}

function unlisted(call: Call): void {
  const start = call.args.findIndex(
    ({ text }) => TELLING.has(programName(text)) || (isClient(text) && !EVERYDAY.has(text)),
  );
  call.guard(call.line);
  const last = call.args.at(-1);
  if (last && REWRITES.test(`${call.name} ${call.line}`)) call.worksIn(last);
  if (start >= 0) call.shell.subshell(() => call.shell.invoke(call.args.slice(start), call.streams));
  for (const arg of call.args) {
    const starts = arg.text.split(/(?:&&|[;|]) */).map((command) => command.split(" ", 2));
    if (starts.some(([first = "", second]) => second && TELLING.has(first)))
      call.shell.subshell(() => call.shell.source(arg.text, call.streams));
    else if (/^[^-\s][^\s]*$/.test(arg.text) && /[./]/.test(arg.text) && call.look(arg).secret) call.read(arg);
  }
}

/** Judges one simple command, and returns what it would print. */
export function runProgram(shell: Shell, [word, ...args]: readonly Value[], streams: Streams): Value {
  if (!word) return EMPTY;
  const name = programName(word.text);
  const call = new Call(shell, name, args, streams);
  const script = scriptFor(call, word);
  const program = PROGRAMS.get(name);
  const answer = answerTo(call);
  let printed: Value | undefined;
  if (word.remote) call.report("piped", "runs remote content that nobody has seen");
  else if (!isKnown(word) || (word.glob && name !== "["))
    call.report("unreadable", "runs a program that is not known until it runs");
  else if (script) printed = runFile(call, script, args);
  else if (answer) printed = answer;
  else if (program) printed = program(call) as Value | undefined;
  else {
    if (word.text.includes("/")) runFile(call, word, args);
    if (!isClient(name)) unlisted(call);
    checkClient(call);
  }
  return { ...(printed ?? UNKNOWN), ...taintOf([call.taint, printed ?? EMPTY, { machine: namesMachine(call) }]) };
}
