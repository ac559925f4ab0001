import { eachMatch, endOf, matchAt, type Span } from "@/lib/base/search";
import { classChanges, isPathLike, wordShare, type Secret } from "./secret";

const BEGIN = /BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{0,5}|Private-Lines: \d{1,3}/g;
/** What may stand between two lines of a key, and anything else that is not base64, taken in bounded bites. */
const BETWEEN = /(?:\\{1,4}[nrt]|\\(?=\/)|[^A-Za-z\d+/]){0,128}/y;
const LINE = /[A-Za-z\d+/]*={0,2}/y;
const LINE_BREAK = /^(?:\r?\n|(?:\\r)?\\n)$/;
const MIN_LINE = 20;
/** Headers, line numbers or a smuggled command may interrupt a key for this many words. */
const MAX_OTHER_WORDS = 40;

/** By chance, a line of base64 can hold words or begin like a path. But it changes class at two characters in five. */
function couldBeWords(line: string): boolean {
  if (classChanges(line) >= Math.max(4, Math.min(line.length, 64) / 6)) return false;
  // OpenSSH keys hold runs of zero bytes, which are runs of `A`.
  return wordShare(line.replaceAll("AAA", "0")) >= 0.7 || isPathLike(line);
}

const isKeyLine = (line: string): boolean => line.length >= MIN_LINE && classChanges(line) >= 3 && !couldBeWords(line);

/** The last line is too short to look random. It must not be able to pass for a command or a path. */
function isLastLine(line: string, following: string): boolean {
  if (line.endsWith("=")) return line.length % 4 === 0 && /^(?:$|[\s\\"'-])/.test(following);
  const isMixed = classChanges(line) > 0 && !couldBeWords(line);
  return isMixed && /^(?:\s|\\[nr]){0,42}-{4}/.test(following);
}

function keyLines(text: string, from: number): Span[] {
  const lines: Span[] = [];
  for (let at = from, others = 0; at < text.length && others < MAX_OTHER_WORDS;) {
    const start = at + matchAt(BETWEEN, text, at).length;
    const line = matchAt(LINE, text, start);
    at = start + line.length;
    if (line === "BEGIN" || line === "END") break;
    const isShortEnd = lines.length > 0 && others <= 1 && isLastLine(line, text.slice(at, at + 48));
    if (isShortEnd || isKeyLine(line)) {
      lines.push({ start, end: at });
      others = 0;
    } else others++;
  }
  return lines;
}

/** The bodies of private keys. The armour, and whatever else stands inside it, is left out. */
export function privateKeys(text: string): Secret[] {
  const secrets: Secret[] = [];
  eachMatch(BEGIN, text, (match) => {
    const lines = keyLines(text, endOf(match));
    const value = lines.map(({ start, end }) => text.slice(start, end)).join("");
    let piece: Secret | undefined;
    for (const { start, end } of lines) {
      if (piece && LINE_BREAK.test(text.slice(piece.end, start))) piece.end = end;
      else secrets.push((piece = { kind: "private-key", value, start, end }));
    }
    return piece?.end;
  });
  return secrets;
}
