/** `open`: more lines may complete the value. `cut`: the line stops inside a string or a word. */
type Progress = "complete" | "open" | "cut" | "broken";

const TOKEN = /[ \t]*([{}[\],:"]|[^{}[\],:" \t]+|$)/y;
const VALUE = '{["w';

/** Follows one JSON value line by line, to tell where it ends or breaks. `JSON.parse` says neither. */
export class JsonScanner {
  /** Why the value broke. It quotes no text, which could be a secret. */
  problem = "";
  private readonly closers: string[] = [];
  /** The tokens that may come next; `w` is a number or a literal. */
  private expected = VALUE;
  private atKey = false;
  private afterComma = false;

  feed(line: string): Progress {
    for (let at = 0; ;) {
      TOKEN.lastIndex = at;
      const token = TOKEN.exec(line)?.[1];
      if (!token) return this.expected === "" ? "complete" : "open";
      const kind = '{}[],:"'.includes(token) ? token : "w";
      if (!this.expected.includes(kind)) return this.fail(token);
      const start = TOKEN.lastIndex - token.length;
      at = kind === '"' ? endOfString(line, start) : TOKEN.lastIndex;
      if (at < 0) return "cut";
      if ('"w'.includes(kind) && parseJson(line.slice(start, at)) === undefined)
        return kind === "w" && at === line.length && this.closers.length > 0 ? "cut" : this.fail(token);
      this.advance(kind);
    }
  }

  private fail(token: string): Progress {
    this.problem = `Something is out of place near column ${TOKEN.lastIndex - token.length + 1}.`;
    if (token.startsWith("```")) this.problem = "Remove the Markdown fence.";
    else if (/^(\/[/*]|#)/.test(token)) this.problem = "JSON has no comments.";
    else if (/^(None|True|False)$/.test(token)) this.problem = `JSON has no ${token}.`;
    else if (token === '"' && this.expected.includes(token))
      this.problem = "A string has a bad escape or a raw control character.";
    else if (/^[}\]]$/.test(token) && this.afterComma) this.problem = `Remove the comma before "${token}".`;
    return "broken";
  }

  private advance(kind: string): void {
    const wasKey = this.atKey;
    this.afterComma = kind === ",";
    if (kind === "{" || kind === "[") this.closers.push(kind === "{" ? "}" : "]");
    if (kind === "}" || kind === "]") this.closers.pop();
    const closer = this.closers.at(-1);
    this.atKey = kind === "{" || (kind === "," && closer === "}");
    if (kind === "{") this.expected = '"}';
    else if (kind === "[") this.expected = `${VALUE}]`;
    else if (kind === "," || kind === ":") this.expected = this.atKey ? '"' : VALUE;
    else if (kind === '"' && wasKey) this.expected = ":";
    else this.expected = closer ? `,${closer}` : "";
  }
}

export function endOfString(line: string, start: number): number {
  for (let at = start + 1; at < line.length; at += line[at] === "\\" ? 2 : 1) if (line[at] === '"') return at + 1;
  return -1;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Python writes `NaN` and `Infinity`, which JSON lacks. Each becomes a number that is known not to be exact. */
export function withoutNaN(line: string): string {
  if (!/NaN|Infinity/.test(line)) return line;
  const next = /"|\b(?:NaN|Infinity)\b/g;
  let [mended, from] = ["", 0];
  for (let found = next.exec(line); found; found = next.exec(line)) {
    if (found[0] === '"') next.lastIndex = endOfString(line, found.index);
    else [mended, from] = [`${mended}${line.slice(from, found.index)}1e999`, next.lastIndex];
    if (next.lastIndex < 0) break;
  }
  return mended + line.slice(from);
}
