/** Stands in a text for a stretch that is known only once the command runs. */
export const HOLE = "\uFFFD";

/** Where a value has been: in a file or a variable that holds secrets, on the network, or in this machine's settings. */
export type Taint = { secret?: "file" | "variable"; remote?: boolean; machine?: boolean };

/** An argument, a variable or a stream. With `glob`, the text is a pattern for the paths that it stands for. */
export type ShellValue = Taint & {
  text: string;
  glob?: boolean;
  /** An argument whose only gaps are variables that the command line cannot have set. */
  inherited?: boolean;
  /** It holds a secret variable's own text, and not only what a program made with its help. */
  revealing?: boolean;
};

export const UNKNOWN: ShellValue = { text: HOLE };
/** Every variable, with its value. */
export const ALL_VARIABLES: ShellValue = { text: HOLE, secret: "variable", revealing: true };
export const EMPTY: ShellValue = { text: "" };

/** Digits that differ from run to run. As a pattern, it can be written to, and is never taken for one file. */
export const DIGITS = "[0-9]";

/** The name of the branch that is checked out. It is a pattern for the same reason. */
export const CURRENT_BRANCH = "[HEAD]";

/** Stands for the lines of a file that are not known. */
export const UNKNOWN_LINES = `\n${HOLE}\n`;

/** What an edit adds to a file's remembered text, when the whole result is not known. A shell does nothing with a `harmless` gap. */
export const fragmentOf = (text: string, harmless = false): string =>
  `${harmless ? `\n: ${HOLE}\n` : UNKNOWN_LINES}${text}\n`;

export const literal = (text: string): ShellValue => ({ text });
export const isKnown = ({ text }: ShellValue): boolean => !text.includes(HOLE);
export const textsOf = (values: readonly ShellValue[]): string[] => values.map(({ text }) => text);

export function taintOf(values: readonly Taint[]): Taint {
  const secret = (["file", "variable"] as const).find((kind) => values.some((value) => value.secret === kind));
  const any = (mark: "remote" | "machine"): true | undefined => values.some((value) => value[mark]) || undefined;
  return { secret, remote: any("remote"), machine: any("machine") };
}

const MAX_VALUE_LENGTH = 500_000;

export function joined(values: readonly ShellValue[], separator = ""): ShellValue {
  if (values.reduce((sum, { text }) => sum + text.length, 0) > MAX_VALUE_LENGTH) throw new Error("a value is too long");
  const [glob, revealing] = [values.some((one) => one.glob), values.some((one) => one.revealing) || undefined];
  return { ...taintOf(values), text: textsOf(values).join(separator), glob, revealing };
}
