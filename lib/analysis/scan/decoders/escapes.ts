import { anyOf, eachMatch, endOf } from "@/lib/base/search";
import type { Edit, Encoding } from "./layer";

// prettier-ignore
const ENTITIES = new Map(Object.entries({
  amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", ensp: " ", emsp: " ", thinsp: " ", tab: "\t",
  newline: "\n", period: ".", comma: ",", colon: ":", semi: ";", sol: "/", bsol: "\\", commat: "@", lowbar: "_",
  hyphen: "-", equals: "=", plus: "+", num: "#", percnt: "%", quest: "?", excl: "!", vert: "|", lpar: "(", rpar: ")",
  lsqb: "[", rsqb: "]", shy: "", zwj: "", zwnj: "", zerowidthspace: "",
}));

/** One UTF-8 character, as bytes that each follow `prefix`. */
function utf8Character(prefix: string): RegExp {
  const byte = (high: string): string => `${prefix}[${high}][\\da-f]`;
  const tail = `(?:${byte("89ab")})`;
  return new RegExp(`${byte("0-7")}|${byte("cd")}${tail}|${byte("e")}${tail}{2}|${byte("f")}${tail}{3}`);
}

const ESCAPE = anyOf(
  [
    utf8Character("%"),
    utf8Character("\\\\x"),
    /\\u[\da-f]{4}|\\u\{[\da-f]{1,6}\}|\\[01][0-7]{2}/,
    /&#x[\da-f]{1,8};?|&#\d{1,8};?|&[a-z]{2,14};/,
  ],
  "gi",
);
const LONG_ESCAPE = /\\U000[\da-fA-F]{5}/y;
const UNREADABLE = /(?![\t\n\r])[\p{Cc}\ufffd]/u;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function character(digits: string, radix: number): string | undefined {
  const point = parseInt(digits, radix);
  return point <= 0x10ffff ? String.fromCodePoint(point) : undefined;
}

function meaningOf(escape: string): string | undefined {
  if (escape.startsWith("&#x")) return character(escape.slice(3), 16);
  if (escape.startsWith("&#")) return character(escape.slice(2), 10);
  if (escape.startsWith("&")) return ENTITIES.get(escape.slice(1, -1));
  if (escape.startsWith("\\u")) return character(escape.slice(escape[2] === "{" ? 3 : 2), 16);
  if (/^\\\d/.test(escape)) return character(escape.slice(1), 8);
  if (escape.length <= 4) return character(escape.slice(-2), 16);
  const bytes = escape.split(/%|\\x/).slice(1);
  return decoder.decode(Uint8Array.from(bytes, (byte) => parseInt(byte, 16)));
}

function encodingOf(escape: string): Encoding {
  return escape.startsWith("%") ? "percent" : escape.startsWith("&") ? "entities" : "escapes";
}

/** Percent escapes, HTML entities or backslash escapes, in any mixture. */
export function escapesIn(text: string): Edit[] {
  if (!/[%&\\]/.test(text)) return [];
  const edits: Edit[] = [];
  eachMatch(ESCAPE, text, (match) => {
    LONG_ESCAPE.lastIndex = match.index;
    const end = LONG_ESCAPE.test(text) ? LONG_ESCAPE.lastIndex : endOf(match);
    const escape = text.slice(match.index, end).toLowerCase();
    const meaning = meaningOf(escape);
    if (meaning === undefined || UNREADABLE.test(meaning)) return;
    edits.push({ start: match.index, end, encoding: encodingOf(escape), text: meaning });
  });
  return edits;
}
