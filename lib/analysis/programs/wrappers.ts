import { optionsOf } from "../shell/options";
import type { Program, Invocation } from "../shell/invocation";
import { ALL_VARIABLES, EMPTY, HOLE, isKnown, joined, UNKNOWN, type ShellValue } from "../shell/value";
import { runCode } from "./interpreters";
import { table } from "./program";

/** A program that starts another. `valued` are its options that take a value, and `skip` its own operands. */
const wrapper =
  (valued = "", skip = 0): Program =>
  (invocation) => {
    const options = optionsOf(invocation.args, valued, true);
    const rest = options.operands.slice(skip);
    if (invocation.name === "flock" && rest[0]?.text === "-c") return inShell(invocation, rest.slice(1));
    if (invocation.name === "time") options.values("-o").forEach((path) => invocation.write(path));
    return invocation.invoke(rest);
  };

const inShell = (invocation: Invocation, words: readonly ShellValue[]): ShellValue =>
  invocation.shell.subshell(() => runCode(invocation, joined(words, " ")));

function env(invocation: Invocation): ShellValue {
  const { shell } = invocation;
  const options = optionsOf(invocation.args, "-u --unset -C --chdir -S --split-string -g --user -p", true);
  if (options.has("-S --split-string") && invocation.name === "env")
    return inShell(invocation, [...options.values("-S --split-string"), ...options.operands]);
  const start = options.operands.findIndex(({ text }) => !/^\w+=|^-$/.test(text));
  if (start < 0) return ALL_VARIABLES;
  return shell.subshell(() => {
    for (const folder of options.values("-C --chdir")) shell.scope.cwd = invocation.locate(folder) ?? null;
    invocation.invoke([{ text: "export" }, ...options.operands.slice(0, start)]);
    return invocation.invoke(options.operands.slice(start));
  });
}

function xargs(invocation: Invocation): ShellValue {
  const options = optionsOf(
    invocation.args,
    "-I -J -n -P -L -d -s -E -a -j --max-args --max-procs --delimiter --arg-file",
    true,
  );
  const stdin = options.has("-a --arg-file -d --delimiter") ? UNKNOWN : (invocation.streams.stdin ?? UNKNOWN);
  const [mark = options.has("-i --replace") ? { text: "{}" } : undefined] = options.values("-I -J");
  const isPlain = isKnown(stdin) && !/["'\\]/.test(stdin.text);
  const texts = isPlain ? stdin.text.split(mark ? "\n" : /\s+/).filter(Boolean) : [HOLE];
  const items = texts.map((text): ShellValue => ({ ...stdin, text }));
  const command = options.operands.length > 0 ? options.operands : [{ text: "echo" }];
  const run = (argv: ShellValue[]): ShellValue =>
    invocation.shell.subshell(() => invocation.shell.invoke(argv, { shown: false }));
  if (!mark) return run([...command, ...items]);
  const filled = (arg: ShellValue, item: ShellValue): ShellValue =>
    arg.text.includes(mark.text) ? { ...item, text: arg.text.split(mark.text).join(item.text) } : arg;
  return joined((items.length > 0 ? items : [UNKNOWN]).map((item) => run(command.map((arg) => filled(arg, item)))));
}

/** It quotes each item, and puts it in the place of `{}` or else at the end. */
function parallel(invocation: Invocation): ShellValue {
  const { operands } = optionsOf(invocation.args, "-j --jobs -n", true);
  const end = operands.findIndex(({ text }) => text.startsWith(":::"));
  const code = joined(end < 0 ? operands : operands.slice(0, end), " ");
  if (code.text === "" || code.text.includes("{=")) return inShell(invocation, [{ ...invocation.taint, ...UNKNOWN }]);
  const text = code.text.replace(/\{[\d./#%]*\}/g, () => '"$1"');
  return invocation.shell.subshell(
    () => runCode(invocation, { ...code, text: `${text}${text === code.text ? ' "$1"' : ""}` }),
    {
      args: undefined,
    },
  );
}

export const WRAPPERS = table<Program>({
  "nohup corepack builtin fakeroot catchsegv setsid busybox toybox unbuffer chronic": wrapper(),
  caffeinate: wrapper("-t -w"),
  command: (invocation) => (optionsOf(invocation.args, "", true).has("-v -V") ? UNKNOWN : wrapper()(invocation)),
  exec: wrapper("-a"),
  time: wrapper("-f -o --format --output"),
  "nice ionice": wrapper("-n -c --adjustment --class --classdata"),
  stdbuf: wrapper("-i -o -e"),
  "strace ltrace": wrapper("-e -E -o -p -s -u"),
  "timeout gtimeout": wrapper("-s -k --signal --kill-after", 1),
  "flock taskset chrt": wrapper("-w -E --timeout --wait", 1),
  "xvfb-run": wrapper("-s -n -e -f"),
  direnv: (invocation) => {
    if (/^(?:allow|permit|grant)\b/.test(invocation.line))
      invocation.does("elevate", "lets a file run in every later shell", { operation: "direnv allow" });
    return invocation.args[0]?.text === "exec" ? wrapper("", 2)(invocation) : UNKNOWN;
  },
  "env cross-env": env,
  "sudo sudoedit doas run0 pkexec runuser gosu": (invocation) => {
    if (/^(?:-l|--list|-V|--version|--help)$/.test(invocation.line)) return UNKNOWN;
    invocation.does("elevate", "raises privilege");
    return env(invocation);
  },
  xargs,
  parallel,
  watch: (invocation) => inShell(invocation, optionsOf(invocation.args, "-n --interval", true).operands),
  script: (invocation) => {
    const leading = optionsOf(invocation.args, "-c --command -t", true);
    const [, ...command] = leading.operands;
    // On BSD, the command follows the name of the log.
    if (command[0] && !command[0].text.startsWith("-")) return invocation.start(command);
    return inShell(invocation, optionsOf(invocation.args, "-c --command").values("-c --command"));
  },
  "tmux screen": (invocation) => {
    // A semicolon starts another of its commands, and `#(…)` in a format runs one.
    const looks = /^(?:ls|-ls|list-|capture-pane|has-session|display|show-(?:options|buffer)|-V|--help$|--version$)/;
    if (!looks.test(invocation.line) || /;|#\(|^display-(?!message)/.test(invocation.line))
      invocation.does("unknown", "runs commands outside the gate", { reach: "machine" });
  },
  eval: (invocation) => (invocation.args.length > 0 ? runCode(invocation, joined(invocation.args, " ")) : EMPTY),
});
