/**
 * Rows for one statement, in two parameters: the short columns as JSON, and the last column a line a row.
 * That column is JSON or base64, so it holds no line break, and is spared being escaped here and parsed there.
 */
export class RowBatch {
  private readonly columns: object[] = [];
  private readonly lines: string[] = [];

  /** The SQL that reads them back, from the parameter numbered `first` and the next. The last column is `line`. */
  static from(first: number, columns: string): string {
    const names = columns.split(", ").map((column) => column.split(" ")[0]);
    return `rows from (
      json_to_recordset($${first}::text::json) as (${columns}),
      unnest(string_to_array($${first + 1}::text, chr(10)))
    ) as batch(${names.join(", ")}, line)`;
  }

  add(columns: object, line: string): void {
    this.columns.push(columns);
    this.lines.push(line);
  }

  parameters(): [string, string] {
    return [JSON.stringify(this.columns), this.lines.join("\n")];
  }
}
