import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from "unbash";
import { matchesPattern } from "@/lib/base/pattern";
import type { Shell } from "../shell/shell";
import { DIGITS, EMPTY, HOLE, isKnown, joined, literal, taintOf, UNKNOWN, type ShellValue } from "../shell/value";

export type Expander = Shell & { script(script: ParsedScript | undefined, stdin?: ShellValue): ShellValue };

const MAX_FIELDS = 1000;
/** The fields under which the parser keeps words and expressions. */
const CHILDREN =
  "parts expression left right operand operands test consequent alternate operation pattern replacement offset length index initialize update".split(
    " ",
  );

/** Judges the substitutions anywhere in an expression whose own value is not worked out. */
export function substitutionsIn(shell: Expander, node: unknown): ShellValue[] {
  if (typeof node !== "object" || node === null) return [];
  if (Array.isArray(node)) return node.flatMap((child) => substitutionsIn(shell, child));
  if ("script" in node) return [shell.script(node.script as ParsedScript | undefined)];
  return CHILDREN.flatMap((key) => substitutionsIn(shell, (node as Record<string, unknown>)[key]));
}

function variable(shell: Shell, name: string): ShellValue {
  const { scope, home } = shell;
  if (/^[1-9]\d*$/.test(name)) return scope.args ? (scope.args[Number(name) - 1] ?? EMPTY) : UNKNOWN;
  if (name === "@" || name === "*") return scope.args ? joined(scope.args, " ") : UNKNOWN;
  const set = scope.variables.get(name);
  if (set) return set;
  // Any number serves for a process id, which only makes a name unique. `$!` is a job of this shell.
  const usual = { HOME: home, PWD: scope.cwd ?? HOLE, TMPDIR: "/tmp", NVM_DIR: `${home}/.nvm`, RANDOM: DIGITS };
  const given = new Map(Object.entries({ ...usual, $: "1", "!": "%1" })).get(name);
  return given === undefined ? shell.inheritedValue(name) : { text: given };
}

const MAX_TRIMMED_LENGTH = 300;

/** `${name%.c}` and its like, for a pattern of plain text and stars. */
function trimmed(text: string, operator: string, pattern: string): string {
  const cuts = Array.from({ length: text.length + 1 }, (_, at) => at);
  const isPrefix = operator.startsWith("#");
  const fits = cuts.filter((at) => matchesPattern(pattern, isPrefix ? text.slice(0, at) : text.slice(at)));
  const at = operator === "#" || operator === "%%" ? fits[0] : fits.at(-1);
  if (at === undefined) return text;
  return isPrefix ? text.slice(at) : text.slice(0, at);
}

function parameter(shell: Expander, part: ParameterExpansionPart): ShellValue {
  const value = variable(shell, part.parameter);
  const { operation, prefix, index } = part;
  if ((!operation && !prefix && !index) || part.text === "${BASH_SOURCE[0]}") return value;
  const inner = substitutionsIn(shell, part);
  if (!prefix && !index && isKnown(value) && !/^$|[*?[]/.test(value.text)) {
    if (operation?.type === "Default" && !operation.operator.endsWith("+")) return value;
    if (
      operation?.type === "Remove" &&
      /^[\w./*-]{1,40}$/.test(operation.operand.text) &&
      value.text.length < MAX_TRIMMED_LENGTH
    )
      return { ...value, text: trimmed(value.text, operation.operator, operation.operand.text) };
  }
  if (operation?.type === "Default" && operation.operator.endsWith("="))
    shell.scope.variables.set(part.parameter, { ...value, ...UNKNOWN });
  // Its length, or a word that stands for it, says nothing of its text.
  const isHidden = prefix !== undefined || (operation?.type === "Default" && operation.operator.endsWith("+"));
  return { ...taintOf([value, ...inner]), ...UNKNOWN, revealing: value.revealing && !isHidden };
}

export function expandPart(shell: Expander, part: WordPart): ShellValue {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return { text: part.value };
    case "Glob":
    case "ExtendedGlob":
      return { text: substitutionsIn(shell, part).length > 0 ? HOLE : part.text, glob: true };
    case "DoubleQuoted":
    case "LocaleString":
      return joined(part.parts.map((child) => expandPart(shell, child)));
    case "SimpleExpansion":
      return variable(shell, part.text.slice(1));
    case "ParameterExpansion":
      return parameter(shell, part);
    case "CommandExpansion": {
      const printed = shell.script(part.script);
      return { ...printed, text: printed.text.trimEnd() };
    }
    case "ProcessSubstitution":
      return { ...taintOf([shell.script(part.script, UNKNOWN)]), text: "/dev/fd/63" };
    case "ArithmeticExpansion":
    case "BraceExpansion":
      return { ...taintOf(substitutionsIn(shell, part)), ...UNKNOWN };
  }
}

function withHome(shell: Shell, word: Word, value: ShellValue): ShellValue {
  if (!word.text.startsWith("~")) return value;
  return {
    ...value,
    text: value.text.replace(/^~[+-]/, HOLE).replace(/^~(?=\/|$)/, () => variable(shell, "HOME").text),
  };
}

/** A word where the shell does not split: an assignment's value, or a redirection's target. */
export function expandWhole(shell: Expander, word: Word): ShellValue {
  const value = word.parts ? joined(word.parts.map((part) => expandPart(shell, part))) : { text: word.value };
  return withHome(shell, word, value);
}

function alternatives(text: string): ShellValue[] | undefined {
  const [, from, to] = /^\{(\d{1,3})\.\.(\d{1,3})\}$/.exec(text) ?? [];
  if (from && to && Number(from) <= Number(to))
    return Array.from({ length: Number(to) - Number(from) + 1 }, (_, index) => ({ text: `${Number(from) + index}` }));
  if (!/^\{[\w./,+@=-]*\}$/.test(text) || !text.includes(",")) return undefined;
  return text.slice(1, -1).split(",").map(literal);
}

/** The shell fills these from what a command line does. */
const SET_BY_SHELL = /^(?:REPLY|OPTARG|MAPFILE|FUNCNAME|BASH\w*|ZSH\w*|MATCH|match|reply|argv)$/;

/** Whether a part is plain text, or a variable that is either known or comes from before the command line. */
function isInherited(shell: Shell, part: WordPart): boolean {
  const { scope } = shell;
  if (part.type === "DoubleQuoted") return part.parts.every((child) => isInherited(shell, child));
  if (part.type === "Literal" || part.type === "SingleQuoted") return isKnown({ text: part.value });
  const [, name] = (part.type.endsWith("Expansion") && /^\$\{?([A-Za-z]\w*)\}?$/.exec(part.text)) || [];
  if (name === undefined || SET_BY_SHELL.test(name) || scope.mounts) return false;
  const set = scope.variables.get(name);
  return set ? isKnown(set) : !shell.maySet(name);
}

/** The arguments that a word becomes. */
export function expand(shell: Expander, word: Word): ShellValue[] {
  if (!word.parts) return [expandWhole(shell, word)];
  if (/^"\$(?:@|\{@\})"$/.test(word.text)) return shell.scope.args ?? [UNKNOWN];
  // NUL, which no argument can hold, marks where an unquoted expansion splits.
  let fields: ShellValue[] = [EMPTY];
  for (const part of word.parts) {
    const choices = (part.type === "BraceExpansion" && alternatives(part.text)) || [expandPart(shell, part)];
    const splits = /^(?:Simple|Parameter|Command)Expansion$/.test(part.type);
    const pieces = choices.map((value) => {
      if (!splits) return value;
      if (shell.scope.variables.has("IFS")) return { ...value, ...UNKNOWN };
      return { ...value, text: value.text.replace(/\s+/g, "\0"), glob: isKnown(value) && /[*?[]/.test(value.text) };
    });
    if (fields.length * pieces.length > MAX_FIELDS) throw new Error("a word expands too far");
    fields = fields.flatMap((field) => pieces.map((piece) => joined([field, piece])));
  }
  const inherited =
    !fields.every(isKnown) && !shell.scope.variables.has("IFS") && word.parts.every((part) => isInherited(shell, part));
  return fields.flatMap((field) => {
    const texts = field.text.split("\0").filter((text) => text !== "" || /["']/.test(word.text));
    shell.spend(texts.length / 10);
    return texts.map((text) =>
      withHome(shell, word, { ...field, text, inherited: inherited && !field.glob && text.includes(HOLE) }),
    );
  });
}
