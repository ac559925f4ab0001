import { visible } from "@/lib/base/text";
import type { Outcome } from "./command";

// All that the command line prints passes through here, so no agent's or server's text can drive the terminal.

export function say(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${visible(text)}\n`);
}

export function warn(text: string): void {
  say(text, process.stderr);
}

/** What a person must read before signing. With `--json`, standard output is kept for the outcome. */
export function show(text: string, json: boolean | undefined): void {
  say(text, json ? process.stderr : process.stdout);
}

/** Escapes all but ASCII: a parser reads the same value, and a terminal finds nothing to obey. */
export function sayJson(value: unknown): void {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(`${JSON.stringify(value).replace(/[^ -~]/g, escape)}\n`);
}

export function print(outcome: Outcome, json: boolean | undefined): void {
  if (json) sayJson(outcome.json);
  else say(outcome.text);
  if (outcome.note) warn(outcome.note);
}

/** How far long work has come, on one line of a terminal. A program that reads standard error is told nothing. */
export class Meter {
  private percent = -1;

  constructor(private readonly doing: string) {}

  show(share: number): void {
    const percent = Math.floor(share * 100);
    if (percent !== this.percent && process.stderr.isTTY) process.stderr.write(`\r${inline(this.doing)}: ${percent}%`);
    this.percent = percent;
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\u001b[K");
  }
}

/** Keeps a value on its line, where a line feed could pass its text off as ours. */
export function inline(text: string): string {
  return visible(text).replaceAll("\n", "<U+000A>");
}

/** Someone else's text, with a bar before each line. */
export function quoted(text: string, indent = "  "): string[] {
  return text.split("\n").map((line) => `${indent}│ ${line}`);
}

/** `ifEmpty` stands in for a table with no rows. */
export function table(heads: string[], rows: string[][], ifEmpty?: string): string {
  if (rows.length === 0 && ifEmpty !== undefined) return ifEmpty;
  const lines = [heads, ...rows].map((row) => row.map(inline));
  const widths = heads.map((_, column) => lines.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const pad = (cell: string, column: number): string =>
    column === heads.length - 1 ? cell : cell.padEnd(widths[column] ?? 0);
  return lines.map((row) => row.map(pad).join("  ")).join("\n");
}
