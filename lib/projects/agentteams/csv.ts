import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { WAIVER_COLUMNS } from "@/lib/authority/agentteams";
import { Refusal } from "@/lib/base/errors";
import { plainText } from "@/lib/base/text";
import type { WaiverRow } from "@/lib/schema/statement";

export const MAX_LOG_CHARS = 64 * 1024 * 1024;
/** How far down the header may stand, below titles and notes. */
const HEADER_LINES = 50;
const DELIMITERS = [",", ";", "\t"];
/** The apostrophe that keeps a spreadsheet from taking a cell for a formula. */
const FORMULA_GUARD = /^'(?=[=+\-@\t\r＝＋－＠])/;

type LogRow = { line: number; cells: Map<string, string> };
/** `layout` is the first of the layouts asked for whose columns are all there. */
type Log<Layout> = { layout: Layout; rows: LogRow[] };

type Columns = readonly string[];
type Header<Layout> = { line: number; delimiter: string; names: string[]; layout: Layout };

export function logError(line: number, message: string): Refusal {
  return new Refusal("bad_request", `Line ${line}: ${message}`);
}

/** Reads a log as a program wrote it or as a spreadsheet saved it. Cells are trimmed and keyed by column name. */
export function readLog<Layout extends Columns>(text: string, layouts: readonly Layout[]): Log<Layout> {
  if (text.length > MAX_LOG_CHARS) throw new Refusal("too_large", `A log may hold ${MAX_LOG_CHARS} characters.`);
  const plain = plainText(text);
  const { line: headerLine, delimiter, names, layout } = findHeader(plain, layouts);
  const twice = layout.find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) throw logError(headerLine, `The column "${twice}" appears twice. Remove one.`);

  const width = names.findLastIndex((name) => name !== "") + 1;
  const isHeader = (cells: string[]): boolean =>
    layout.every((name) => columnName(cells[names.indexOf(name)]) === name);
  const rows = records(plain, delimiter, headerLine).flatMap(({ line, cells }): LogRow[] => {
    if (cells.every((cell) => cell === "") || isHeader(cells)) return [];
    if (cells.slice(width).some((cell) => cell !== "")) {
      throw logError(line, `This row has more cells than the header. Quote a cell that holds "${delimiter}".`);
    }
    return [{ line, cells: new Map(names.map((name, column) => [name, cells[column] ?? ""])) }];
  });
  return { layout, rows };
}

function columnName(cell = ""): string {
  return cell
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");
}

function findHeader<Layout extends Columns>(text: string, layouts: readonly Layout[]): Header<Layout> {
  const lines = text.split("\n", HEADER_LINES);
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  let nearest: { line: number; missing: string[] } | undefined;
  for (const [index, line] of lines.entries()) {
    for (const delimiter of declared ? [declared, ...DELIMITERS] : DELIMITERS) {
      const names = line.split(delimiter).map((cell) => columnName(cell.replaceAll('"', "")));
      for (const layout of layouts) {
        const missing = layout.filter((name) => !names.includes(name));
        if (missing.length === 0) return { line: index + 1, delimiter, names, layout };
        if (missing.length < (nearest?.missing.length ?? layout.length / 2)) nearest = { line: index + 1, missing };
      }
    }
  }
  if (nearest) throw logError(nearest.line, `The header lacks ${nearest.missing.join(", ")}.`);
  throw logError(1, `No header was found. Expected ${layouts.map((layout) => layout.join(",")).join(" or ")}.`);
}

/** The records below the header, each with the line on which it starts. */
function records(text: string, delimiter: string, headerLine: number): { line: number; cells: string[] }[] {
  const found: { line: number; cells: string[] }[] = [];
  let line = headerLine + 1;
  try {
    parse(text.split("\n").slice(headerLine).join("\n"), {
      delimiter,
      record_delimiter: "\n",
      ltrim: true,
      relax_column_count: true,
      on_record: (cells, { lines }) => {
        found.push({ line, cells: cells.map((cell) => cell.trim().replace(FORMULA_GUARD, "").trim()) });
        line = headerLine + lines + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw logError(line, "A quotation mark in this row is out of place or never closed.");
  }
  return found;
}

/** Throws a refusal that names the line when the file is no such log. The rows themselves are not yet checked. */
export function readWaivers(text: string): { line: number; row: WaiverRow }[] {
  return readLog(text, [WAIVER_COLUMNS]).rows.map(({ line, cells }) => ({
    line,
    row: Object.fromEntries(WAIVER_COLUMNS.map((column) => [column, cells.get(column) ?? ""])) as WaiverRow,
  }));
}
