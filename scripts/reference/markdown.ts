/** The generated parts of a page, by the name in each one's marker. */
export type Blocks = Record<string, string>;

export const code = (text: string): string => `\`${text}\``;

export const sentence = (text: string): string => (text.endsWith(".") ? text : `${text}.`);

export const list = (items: string[], indent = ""): string => items.map((item) => `${indent}- ${item}`).join("\n");

export function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

export const mapValues = <T>(parts: Record<string, T>, write: (part: T) => string): Blocks =>
  Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, write(part)]));
