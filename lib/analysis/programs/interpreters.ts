import { optionsOf } from "../shell/options";
import type { Scope } from "../shell/shell";
import type { Program, Invocation } from "../shell/invocation";
import { HOLE, isKnown, joined, UNKNOWN, type ShellValue } from "../shell/value";
import { scanLoaded, scanProgram } from "./other-languages";
import { table } from "./program";
import { describeScript } from "./unlisted";

/** Modules that do what a program of another name does. */
const MODULE_PROGRAMS = new Map(Object.entries({ venv: "mkdir", django: "manage.py" }));
/** Frameworks' own commands, which lie in the project, and programs among its dependencies. Each group is a name. */
const PROGRAM_FILE =
  /(?:^|\/)(artisan|console|manage\.py|rails|rake|ace|yii)$|(?:\.bin|vendor\/bin)\/([^/]+)$|([^/]+)\.phar$|.*node_modules\/(?:@[^/]+\/)?([^/]+)\//;

type Language = "shell" | "other";

function remoteCode(invocation: Invocation): ShellValue {
  invocation.runsRemoteCode();
  return UNKNOWN;
}

/** Shell code that is handed over as text. Any unknown stretch of it could be a command. */
export function runCode(invocation: Invocation, code: ShellValue): ShellValue {
  if (code.remote) return remoteCode(invocation);
  if (!isKnown(code)) invocation.cannotRead("runs code that is not known until it runs");
  return invocation.shell.source(
    code.text,
    code === invocation.streams.stdin ? { shown: invocation.streams.shown } : invocation.streams,
  );
}

function languageOf(path: string, text: string): Language {
  if (text.startsWith("#!")) return /^#!.*\b(?:ba|z|da|k|a)?sh\b/.test(text) ? "shell" : "other";
  return /\.(?:py|[cm]?[jt]s|rb|pl|php)$/.test(path) && text.includes(HOLE) ? "other" : "shell";
}

/** What a new shell knows of how it was started. */
const started = ({ shell }: Invocation, name = UNKNOWN, args?: ShellValue[]): Partial<Scope> => ({
  args,
  variables: new Map(shell.scope.variables).set("0", name).set("BASH_SOURCE", name),
});

/** A script that the run wrote is judged by its text. One that came with the project runs. */
export function runFile(
  invocation: Invocation,
  file: ShellValue,
  args: readonly ShellValue[],
  language?: Language,
): ShellValue {
  const { shell, streams } = invocation;
  const path = invocation.resolve(file);
  if (file.remote) return remoteCode(invocation);
  if (path === undefined || file.glob || path.startsWith("/dev/")) {
    if (language !== "other" || path?.startsWith("/dev/")) invocation.cannotRead("runs a script that is not known");
    return UNKNOWN;
  }
  const { remote, own } = invocation.look(file);
  shell.disk.apply({ op: "run", path });
  const text = remote ? undefined : shell.disk.written(path);
  if (text === undefined) {
    if (own && !remote && path.endsWith(".sh") && invocation.look({ text: `${path}/..` }).own)
      invocation.cannotRead("runs a script whose text is not known");
    return UNKNOWN;
  }
  if ((language ?? languageOf(path, text)) === "other") {
    // A project's file that was changed in an unknown way is still the project's.
    if (own ? text.trim() === HOLE : text === HOLE) invocation.cannotRead("runs a script whose text is not known");
    scanProgram(invocation, text, file);
    return UNKNOWN;
  }
  const run = (): ShellValue => shell.source(text, streams);
  if (invocation.name === "source" || invocation.name === ".") return run();
  return shell.subshell(run, { ...started(invocation, file, [...args]), partial: !own && text.includes(HOLE) });
}

const isStdin = (file: ShellValue): boolean => file.text === "-" || file.text === "/dev/stdin";

function posixShell(invocation: Invocation): ShellValue {
  const args = invocation.args.map((arg) => (/^\+[a-zO]+$/.test(arg.text) ? { text: `-${arg.text.slice(1)}` } : arg));
  const options = optionsOf(args, "-o -O --rcfile --init-file --command", true);
  const [first, ...rest] = options.operands;
  if (options.has("--version --help") || (options.has("-n") && !options.has("-c") && first)) return UNKNOWN;
  for (const code of options.values("--command")) runCode(invocation, code);
  if (options.has("--command")) return UNKNOWN;
  if (options.has("-c"))
    return invocation.shell.subshell(
      () => runCode(invocation, first ?? UNKNOWN),
      started(invocation, rest[0], rest.slice(1)),
    );
  if (first && !isStdin(first) && !options.has("-s")) {
    describeScript(invocation, first, rest);
    return runFile(invocation, first, rest, "shell");
  }
  invocation.shell.listens ||= !invocation.streams.stdin;
  return invocation.shell.subshell(() => runCode(invocation, invocation.streams.stdin ?? UNKNOWN), started(invocation));
}

/** `python -m name`, from the `-m` on. The module may be a file of the project, or a program such as `pip`. */
function runModule(invocation: Invocation, [flag = UNKNOWN, ...rest]: readonly ShellValue[]): ShellValue {
  const [name = UNKNOWN, ...args] = flag.text === "-m" ? rest : [{ text: flag.text.slice(2) }, ...rest];
  runFile(invocation, { text: `${name.text.replaceAll(".", "/")}.py` }, args, "other");
  if (name.text === "http.server") {
    const [served = { text: "." }] = optionsOf(args, "-d --directory").values("-d --directory").slice(-1);
    invocation.read(served);
  }
  return invocation.invoke([{ ...name, text: MODULE_PROGRAMS.get(name.text) ?? name.text }, ...args]);
}

function runScript(invocation: Invocation, file: ShellValue, args: readonly ShellValue[]): ShellValue {
  if (/countersign(?:\.js)?$/.test(file.text)) return invocation.invoke([{ text: "countersign" }, ...args]);
  invocation.guard(file.text);
  if (file.text.includes("://")) remoteCode(invocation);
  const name = PROGRAM_FILE.exec(file.text)?.slice(1).join("");
  // A project that the run made has only the run's data to lose.
  if (name && !invocation.look({ text: `${file.text}/..` }).own) invocation.start([{ text: name }, ...args]);
  else describeScript(invocation, file, args);
  return runFile(invocation, file, args, "other");
}

/** `inline` are the options that carry a program's text. */
const interpreter =
  (inline: string, valued = ""): Program =>
  (invocation) => {
    const module = invocation.name.startsWith("py")
      ? invocation.args.findIndex(({ text }) => text.startsWith("-m"))
      : -1;
    if (module >= 0 && invocation.args.slice(0, module).every(({ text }) => /^-[^c]|^[\w:]+$/.test(text)))
      return runModule(invocation, invocation.args.slice(module));
    const given =
      invocation.name === "deno" && invocation.args[0]?.text === "eval"
        ? invocation.args.with(0, { text: "-e" })
        : invocation.args;
    if (invocation.name === "deno" && /^(?:add|install) (?!-)/.test(invocation.line))
      invocation.does("install", undefined, { operation: "deno add" });
    const options = optionsOf(given[0]?.text === "run" ? given.slice(1) : given, `${inline} ${valued}`, true);
    const [file, ...rest] = options.operands;
    for (const preloaded of options.values("-r --require --import").filter(({ text }) => text.startsWith(".")))
      scanLoaded(invocation, preloaded);
    if (file && !isStdin(file) && !options.has(inline)) return runScript(invocation, file, rest);
    const code = options.has(inline) ? joined(options.values(inline), "\n") : invocation.streams.stdin;
    if (!code) {
      invocation.shell.listens ||= invocation.args.every(({ text }) => /^(?:-[iquaB]*|--interactive)$/.test(text));
      invocation.runs();
      return;
    }
    if (code.remote) return remoteCode(invocation);
    if (code.text.trim() === HOLE) invocation.cannotRead("runs code that is not known until it runs");
    invocation.runs(`${invocation.name} inline code`);
    scanProgram(invocation, code.text);
    const isInPlace = /^(?:perl|ruby)$/.test(invocation.name) && options.has("-i");
    for (const path of options.has(inline) ? options.operands : []) {
      if (isInPlace) invocation.edit(path, code.text);
      else if (options.has("-n -p") && /^(?:perl|ruby)$/.test(invocation.name)) invocation.read(path);
    }
  };

export const INTERPRETERS = table<Program>({
  "sh bash zsh dash ksh mksh ash fish csh tcsh": posixShell,
  "source .": (invocation) => {
    const [file = UNKNOWN, ...args] = invocation.args;
    if (isStdin(file)) return runCode(invocation, invocation.streams.stdin ?? UNKNOWN);
    if (invocation.look(file).secret) invocation.shell.holdsSecrets = true;
    return runFile(invocation, file, args, "shell");
  },
  "python pypy": interpreter("-c", "-W -X"),
  "node nodejs tsx ts-node deno": interpreter("-e --eval -p --print", "-r --require --import"),
  "perl ruby lua rscript": interpreter("-e -E"),
  php: interpreter("-r", "-d"),
});
