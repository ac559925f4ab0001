import { optionsOf } from "../shell/options";
import type { Program, Invocation } from "../shell/invocation";
import { ALL_VARIABLES, EMPTY, HOLE, joined, textsOf, UNKNOWN, type ShellValue } from "../shell/value";
import { table } from "./program";

const unescaped = (text: string): string =>
  text.replace(
    /\\(.)/gs,
    (all, letter: string) => ({ n: "\n", t: "\t", "\\": "\\" })[letter] ?? (/[\dxuUc]/.test(letter) ? HOLE : all),
  );

function forget(invocation: Invocation, names: readonly ShellValue[]): ShellValue {
  for (const { text } of names) invocation.shell.scope.variables.set(text, { ...invocation.taint, ...UNKNOWN });
  return EMPTY;
}

function echo({ args }: Invocation): ShellValue {
  const count = args.findIndex(({ text }) => !/^-[neE]+$/.test(text));
  const flags = optionsOf(count < 0 ? args : args.slice(0, count));
  const value = joined(count < 0 ? [] : args.slice(count), " ");
  return { ...value, text: (flags.has("-e") ? unescaped(value.text) : value.text) + (flags.has("-n") ? "" : "\n") };
}

function printf(invocation: Invocation): ShellValue {
  const options = optionsOf(invocation.args, "-v", true);
  if (options.has("-v")) return forget(invocation, options.values("-v"));
  const [format = EMPTY, ...rest] = options.operands;
  const rounds: ShellValue[] = [];
  let used = 0;
  do {
    invocation.shell.spend();
    const text = unescaped(format.text).replace(/%[-\d.]*(.)/g, (all, letter: string) => {
      if (letter === "%") return "%";
      const value = rest[used++]?.text ?? "";
      return all === "%s" || all === "%d" ? value : HOLE;
    });
    rounds.push({ text });
  } while (used > 0 && used < rest.length);
  return { ...joined(rounds), revealing: options.operands.some(({ revealing }) => revealing) };
}

function declare(invocation: Invocation): ShellValue {
  const options = optionsOf(invocation.args);
  if (options.has("-n")) invocation.cannotRead("makes one variable stand for another");
  for (const arg of options.operands) {
    if (arg.secret === "file" && arg.text.startsWith(HOLE)) invocation.shell.holdsSecrets = true;
    if (invocation.name === "export" || options.has("-x")) invocation.shell.exported.add(arg.text.replace(/=.*/s, ""));
    const [, name, text] = /^(\w+)=(.*)$/s.exec(arg.text) ?? [];
    if (name) invocation.shell.set(name, { ...arg, text: options.has("-l -u -i") ? HOLE : (text ?? "") });
    // Any variable may have been set.
    else if (arg.text.includes(HOLE)) invocation.shell.scope.variables.set(HOLE, UNKNOWN);
  }
  return options.operands.length > 0 ? EMPTY : ALL_VARIABLES;
}

export const BUILTINS = table<Program>({
  "true false : test [ exit return break continue sleep wait umask ulimit shopt hash": () => EMPTY,
  "type whereis man help whoami id uname ps pgrep": () => UNKNOWN,
  echo,
  printf,
  "export declare typeset local readonly": declare,
  printenv: ({ shell, args }) => {
    const values = optionsOf(args).operands.map(
      ({ text }) => shell.scope.variables.get(text) ?? shell.inheritedValue(text),
    );
    return { ...ALL_VARIABLES, revealing: values.length === 0 || values.some(({ revealing }) => revealing) };
  },
  pwd: ({ shell }) => ({ text: `${shell.scope.cwd ?? HOLE}\n` }),
  "unset getopts": (invocation) => forget(invocation, optionsOf(invocation.args).operands),
  "read mapfile readarray": (invocation) => {
    // What is done with each name is not followed, so its file is taken to be read.
    if (invocation.streams.stdin?.glob) invocation.readListed();
    return forget(invocation, optionsOf(invocation.args).operands);
  },
  "set shift": ({ shell, name, args }) => {
    if (name === "shift" || args.some(({ text }) => !/^[-+]\w|^pipefail$/.test(text))) shell.scope.args = undefined;
    return name === "set" && args.length === 0 ? ALL_VARIABLES : EMPTY;
  },
  "cd pushd popd": (invocation) => {
    const { scope, home } = invocation.shell;
    const [given = { text: home }] = optionsOf(invocation.args).operands;
    const isBack = invocation.name === "popd" || given.text === "-";
    const target = isBack
      ? (scope.variables.get(invocation.name === "popd" ? "DIRSTACK" : "OLDPWD") ?? UNKNOWN)
      : given;
    if (!target.glob) invocation.visit(target);
    const next = target.glob ? null : (invocation.locate(target) ?? null);
    scope.variables.set("OLDPWD", { text: scope.cwd ?? HOLE });
    if (invocation.name !== "cd") scope.variables.set("DIRSTACK", { text: isBack ? HOLE : (scope.cwd ?? HOLE) });
    scope.cwd = next;
    invocation.shell.entered = next ?? undefined;
    return EMPTY;
  },
  kill: (invocation) => {
    const [first, ...rest] = textsOf(invocation.args);
    const targets = first?.startsWith("-") ? rest.slice(/^-[sn]$/.test(first) ? 1 : 0) : textsOf(invocation.args);
    if (!/^-[0lL]$/.test(first ?? "") && targets.some((target) => !/^(?:-?%\w*|--)$/.test(target)))
      invocation.does("destroy", "ends programs that the run may not have started", { reach: "machine" });
    return EMPTY;
  },
  "killall5 skill": (invocation) =>
    invocation.does("destroy", "ends programs that the run may not have started", { reach: "machine" }),
  history: (invocation) => {
    if (optionsOf(invocation.args).has("-c -d"))
      invocation.does("destroy", "erases the shell's history", { operation: "erase history", reach: "machine" });
  },
  trap: (invocation) => {
    const [code] = invocation.args;
    if (code && !code.text.startsWith("-")) invocation.startCode(code.text);
    return EMPTY;
  },
  alias: (invocation) => {
    for (const { text } of invocation.args) invocation.startCode(`${text.replace(/^[^=]*=?/, "")} ${HOLE}`);
    return EMPTY;
  },
});
