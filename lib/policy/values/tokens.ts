import { isIban } from "@/lib/base/checksums";
import { resolvePath } from "@/lib/base/path";
import { lazy, matchAt } from "@/lib/base/search";
import { isHost, linkKey } from "./link";

export type TokenKind = "link" | "email" | "path" | "doi" | "word";

/** A whole value in a text. `key` is its normal spelling, so `evil-example.com` never yields `example.com`. */
export type Token = { kind: TokenKind; key: string; start: number; end: number };

// Every repetition is bounded and none is nested ambiguously, so a scan is linear.
const IN_LINK = String.raw`(?:(?!https?:\/\/)[^\s<>"\x60()\[\]{}\\|‘-‟«»、，]|\([\w%,.-]{0,100}\))`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}_]`;
const WORD = String.raw`${LETTER}(?:(?:(?!https?:\/\/)[\p{L}\p{N}\p{M}_.+%-]){0,300}${LETTER})?`;
// Made at its first use, as the hook would otherwise pay for it in every call.
const tokenPattern = lazy(
  () =>
    new RegExp(
      [
        String.raw`\\[nrt]`,
        String.raw`(?<marker>\[credential:[\w-]{1,60}:[\da-f]{1,64}\])`,
        String.raw`(?<link>(?:[A-Za-z][A-Za-z\d+]{1,15}:|(?<![\w:/]))\/\/(?=[\p{L}\p{N}%])${IN_LINK}{1,2000})`,
        String.raw`(?<account>[A-Za-z]{2}\d\d(?: [A-Za-z\d]{4}){2,7}(?: [A-Za-z\d]{1,3})?(?!${LETTER}))`,
        String.raw`(?<number>(?:\+\d{1,3}(?:[ -]\d{2,8}){1,6}|\d{3,4}(?: \d{3,4}){2,7})(?!${LETTER}))`,
        String.raw`(?<doi>10\.\d{4,9}\/${IN_LINK}{1,300})`,
        String.raw`(?<path>(?<=["'\x60“])~?\/[^"'\x60”\n]{1,300}(?=["'\x60”])` +
          String.raw`|(?<![\w.~/-])(?:(?:~|\.\.)?\/|[A-Za-z]:\\)[\p{L}\p{N}_.~@+/\\-]{1,1000})`,
        String.raw`(?<word>${WORD})(?<domain>(?:'${WORD})?@${WORD})?`,
      ].join("|"),
      "yu",
    ),
);
const AFTER_HOST = new RegExp(String.raw`(?::\d{1,5})?(?:[/?#]${IN_LINK}{0,2000})?`, "yu");

export function withoutClosingPunctuation(text: string): string {
  let end = text.length;
  while (end > 1 && ".,;:!?'*。".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Only ASCII, since other letters (the Kelvin sign) lower-case to ASCII ones and would pass for them. */
const lowerAscii = (text: string): string => text.replace(/[A-Z]+/g, (run) => run.toLowerCase());
const compact = (text: string): string => text.replace(/[ +-]/g, "").toLowerCase();

/** An IBAN written in groups, which its check digits tell from the words after it. */
function accountIn(text: string): string {
  const groups = text.split(" ");
  const prefixes = groups.map((_, count) => groups.slice(0, groups.length - count).join(" ")).slice(0, -2);
  const inCapitals = /^[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,}(?: \d[A-Z\d]{0,2})?/.exec(text)?.[0];
  return prefixes.find((prefix) => isIban(compact(prefix).toUpperCase())) ?? inCapitals ?? text.slice(0, 4);
}

/** A quick test that every link and mail address passes, so that most plain values need no scan. */
export const mayHoldAddress = (text: string): boolean => /[@:/]|\.\S/.test(text);

/** A token, and where to look for the one after it. */
type Found = Token & { next: number };

// What an ASCII character can be: part of a word, a sign that may join two parts, or the start of another token.
const [IN_WORD, JOINS, OPENS] = [1, 2, 4];
const ROLES = Uint8Array.from({ length: 128 }, (_, unit) => {
  const has = (pattern: RegExp, role: number): number => (pattern.test(String.fromCharCode(unit)) ? role : 0);
  return has(/\w/, IN_WORD) | has(/[.+%-]/, JOINS) | has(/[\\[/+~.]/, OPENS);
});
const roleOf = (unit: number): number => (unit < 128 ? (ROLES[unit] ?? 0) : OPENS);
const isDigit = (unit: number): boolean => unit >= 48 && unit <= 57;
const MAX_PLAIN = 300;

/** Most of any text. The whole pattern would find the same word, several times more slowly. Any doubt is left to it. */
function plainWordAt(text: string, start: number): Found | undefined {
  let [end, stop] = [start, start];
  let isJoined = false;
  for (const limit = Math.min(text.length, start + MAX_PLAIN); stop < limit; stop++) {
    const role = roleOf(text.charCodeAt(stop));
    if (role & IN_WORD) {
      isJoined ||= end < stop;
      end = stop + 1;
    } else if (!(role & JOINS)) break;
  }
  if (stop === start + MAX_PLAIN) return undefined;
  const after = text.charAt(stop);
  if (after > "\x7f" || after === "@" || after === "'") return undefined;
  if (after === ":" && "/\\".includes(text.charAt(stop + 1))) return undefined;
  // It may be the first group of an account or a long number, or start a DOI.
  const isGroup = after === " " && stop - start >= 3 && stop - start <= 4 && isDigit(text.charCodeAt(stop - 1));
  if (isGroup || (isJoined && isDigit(text.charCodeAt(start)))) return undefined;
  const key = text.slice(start, end).toLowerCase();
  if (isJoined || key.length >= "localhost".length) {
    if (text[start] === "_" || text[end - 1] === "_" || isHost(key, "/")) return undefined;
  }
  return { kind: "word", key, start, end, next: end };
}

function tokenOf(text: string, match: RegExpExecArray): Found | undefined {
  const { marker, link, account, number, doi, path, word, domain } = match.groups ?? {};
  const token = (kind: TokenKind, raw: string, normalise: (value: string) => string, start = match.index): Found => {
    const value = withoutClosingPunctuation(raw);
    return { kind, key: normalise(value).toWellFormed(), start, end: start + value.length, next: start + raw.length };
  };
  if (marker) return token("word", marker, String);
  if (link) return token("link", link, linkKey);
  if (account) return token("word", accountIn(account), compact);
  if (number) return token("word", number, compact);
  if (doi) return token("doi", doi, lowerAscii);
  if (path) return token("path", path, (value) => resolvePath(value, null));
  if (domain) return token("email", match[0], lowerAscii);
  if (!word) return undefined;
  // Underscores around a host are Markdown's emphasis.
  const [, emphasis = "", host = ""] = /^(_{0,3})(.*?)_{0,3}$/s.exec(word) ?? [];
  const start = match.index + emphasis.length;
  const end = start + host.length;
  if (!isHost(host, text.slice(end, end + 2))) return token("word", word, (value) => value.toLowerCase());
  return token("link", host + matchAt(AFTER_HOST, text, end), linkKey, start);
}

/** The first token from an offset on. Without `quick`, every character is put to the whole pattern. */
export function tokenAt(text: string, from: number, quick = true): Found | undefined {
  for (let at = from; at < text.length;) {
    const role = quick ? roleOf(text.charCodeAt(at)) : OPENS;
    if (!(role & (IN_WORD | OPENS))) {
      at++;
      continue;
    }
    const plain = role & IN_WORD ? plainWordAt(text, at) : undefined;
    if (plain) return plain;
    const pattern = tokenPattern();
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    const token = match && tokenOf(text, match);
    if (token) return token;
    at += match?.[0].length ?? ((text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1);
  }
  return undefined;
}

export function* tokensOf(text: string): Generator<Token> {
  for (let found = tokenAt(text, 0); found; found = tokenAt(text, found.next)) {
    yield { kind: found.kind, key: found.key, start: found.start, end: found.end };
  }
}

/** Lets "pay" find "paying" and "payments". It only chooses where to look, and for `askedBy`, what counts. */
export function stem(word: string): string {
  if (!/^[a-z]{4,}$/.test(word)) return word;
  const bare = word.replace(/(?<=.{3})(?:ments?|ing|ed|es|(?<!s)s|e)$/, "");
  return bare.replace(/(?<=.{2})([^s])\1$/, "$1").replace(/(?<=.{2}[^aeiou])y$/, "i");
}

/** What a token is indexed under. */
export function termOf({ kind, key }: Pick<Token, "kind" | "key">): string {
  return kind === "word" ? stem(key) : `${kind} ${key}`;
}
