import { resolvePath } from "@/lib/world/path";
import { isHost, linkKey } from "./link";

export type TokenKind = "link" | "email" | "path" | "doi" | "word";

/** A whole value in a text. `key` is its normal spelling, so `evil-example.com` never yields `example.com`. */
export type Token = { kind: TokenKind; key: string; start: number; end: number };

// Every repetition is bounded and none is nested ambiguously, so a scan is linear.
const IN_LINK = String.raw`(?:(?!https?:\/\/)[^\s<>"\x60()\[\]{}\\|])`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}_]`;
const WORD = String.raw`${LETTER}(?:(?:(?!https?:\/\/)[\p{L}\p{N}\p{M}_.+%-]){0,300}${LETTER})?`;
const TOKEN = new RegExp(
  [
    String.raw`\\[nrt]`,
    String.raw`(?<marker>\[credential:[\w-]{1,60}:[\da-f]{1,64}\])`,
    String.raw`(?<link>(?:[A-Za-z][A-Za-z\d+]{1,15}:|(?<![\w:/]))\/\/(?=[\p{L}\p{N}%])${IN_LINK}{1,2000})`,
    String.raw`(?<spaced>[A-Z]{2}\d\d(?: [A-Z\d]{4}){2,7}(?: \d[A-Z\d]{0,2})?(?!${LETTER}))`,
    String.raw`(?<doi>10\.\d{4,9}\/${IN_LINK}{1,300})`,
    String.raw`(?<path>(?<![\w.~/-])(?:~?\/|[A-Za-z]:\\)[\p{L}\p{N}_.~@+/\\-]{1,1000})`,
    String.raw`(?<word>${WORD})(?<domain>@${WORD})?`,
  ].join("|"),
  "gu",
);
const AFTER_HOST = new RegExp(String.raw`(?::\d{1,5})?(?:[/?#]${IN_LINK}{0,2000})?`, "yu");

function withoutClosingPunctuation(text: string): string {
  let end = text.length;
  while (end > 1 && ".,;:!?'*".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** Only ASCII, since other letters (the Kelvin sign) lower-case to ASCII ones and would pass for them. */
const lowerAscii = (text: string): string => text.replace(/[A-Z]+/g, (run) => run.toLowerCase());

export function* tokensOf(text: string): Generator<Token> {
  const scanner = new RegExp(TOKEN);
  for (let match = scanner.exec(text); match; match = scanner.exec(text)) {
    const { marker, link, spaced, doi, path, word, domain } = match.groups ?? {};
    const start = match.index;
    const token = (kind: TokenKind, raw: string, normalise: (value: string) => string): Token => {
      const value = withoutClosingPunctuation(raw);
      return { kind, key: normalise(value).toWellFormed(), start, end: start + value.length };
    };
    if (marker) yield token("word", marker, String);
    else if (link) yield token("link", link, linkKey);
    else if (spaced) yield token("word", spaced, (value) => value.replaceAll(" ", "").toLowerCase());
    else if (doi) yield token("doi", doi, lowerAscii);
    else if (path) yield token("path", path, (value) => resolvePath(value, null));
    else if (domain) yield token("email", match[0], lowerAscii);
    else if (word && isHost(word)) {
      AFTER_HOST.lastIndex = scanner.lastIndex;
      const tail = AFTER_HOST.exec(text)?.[0] ?? "";
      scanner.lastIndex += tail.length;
      yield token("link", word + tail, linkKey);
    } else if (word) yield token("word", word, (value) => value.toLowerCase());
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
