const [QUOTE, COLON, COMMA, BACKSLASH] = [0x22, 0x3a, 0x2c, 0x5c];
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = [0x7b, 0x7d, 0x5b, 0x5d];
/** The first letters of `true`, `null` and `false`. */
const [T, N, F] = [0x74, 0x6e, 0x66];
const NONE = -1;

/**
 * Whether `canonical` would write this very text for what it holds. Reading it costs a third of writing it again.
 * The text must be valid JSON, and decoded from valid UTF-8, so that a string without an escape has one spelling.
 */
export function isCanonical(json: string): boolean {
  /** Where the last key begins, in this object and in those around it. */
  let key = NONE;
  const outer: number[] = [];
  let escape = json.indexOf("\\");
  for (let at = 0; at < json.length;) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) {
      let end = json.indexOf('"', at + 1) + 1;
      if (escape !== NONE && escape < end) {
        end = endOfString(json, at);
        if (!isCanonicalString(json.slice(at, end))) return false;
        escape = json.indexOf("\\", end);
      }
      if (json.charCodeAt(end) === COLON) {
        if (key !== NONE && !sortsBefore(json, key, at)) return false;
        key = at;
        end++;
      }
      at = end;
    } else if (code === COMMA || code === OPEN_LIST || code === CLOSE_LIST) at++;
    else if (code === OPEN_OBJECT) {
      outer.push(key);
      key = NONE;
      at++;
    } else if (code === CLOSE_OBJECT) {
      key = outer.pop() ?? NONE;
      at++;
    } else if (code === T || code === N) at += "true".length;
    else if (code === F) at += "false".length;
    else {
      // A number, or else white space, which no number is spelled with.
      const start = at;
      while (++at < json.length && !endsValue(json.charCodeAt(at)));
      const text = json.slice(start, at);
      if (String(Number(text)) !== text) return false;
    }
  }
  return true;
}

const endsValue = (code: number): boolean => code === COMMA || code === CLOSE_OBJECT || code === CLOSE_LIST;

function endOfString(json: string, start: number): number {
  let at = start + 1;
  for (let code; (code = json.charCodeAt(at)) !== QUOTE;) at += code === BACKSLASH ? 2 : 1;
  return at + 1;
}

function isCanonicalString(text: string): boolean {
  const value = JSON.parse(text) as string;
  return value.isWellFormed() && JSON.stringify(value) === text;
}

const stringAt = (json: string, start: number): string =>
  JSON.parse(json.slice(start, endOfString(json, start))) as string;

/** Compares the strings that begin at two places. */
function sortsBefore(json: string, first: number, second: number): boolean {
  for (let offset = 1; ; offset++) {
    const one = json.charCodeAt(first + offset);
    const other = json.charCodeAt(second + offset);
    if (one === BACKSLASH || other === BACKSLASH) return stringAt(json, first) < stringAt(json, second);
    if (one === QUOTE || other === QUOTE) return other !== QUOTE;
    if (one !== other) return one < other;
  }
}
