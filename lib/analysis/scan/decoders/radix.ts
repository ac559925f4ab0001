import { eachMatch, eachRun, endOf, lastAtMost, matchAt, runOf, type Span } from "@/lib/base/search";
import type { Encoding, Layer } from "./layer";
import { MIN_STRETCH_BYTES, readableLayers } from "./readable";

type Radix = { encoding: Encoding; bits: number; alignments: number; values: Int8Array };

function digitValues(...alphabets: string[]): Int8Array {
  const values = new Int8Array(128).fill(-1);
  for (const alphabet of alphabets) for (let i = 0; i < alphabet.length; i++) values[alphabet.charCodeAt(i)] = i;
  return values;
}

const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const BASE64: Radix = {
  encoding: "base64",
  bits: 6,
  alignments: 4,
  values: digitValues(`${ALPHANUMERIC}+/`, `${ALPHANUMERIC}-_`),
};
const HEX: Radix = {
  encoding: "hex",
  bits: 4,
  alignments: 2,
  values: digitValues("0123456789abcdef", "0123456789ABCDEF"),
};

const BASE64_RUN = runOf(/[\w+/-]/, 11);
const BASE64_LINE = /[\w+/-]*/y;
const HEX_RUN = runOf(/[\da-f]/i, 16);
const HEX_LINE = /[\da-f]*/iy;
// A search that starts by looking behind cannot skip ahead, so that comes after the first pairs.
const HEX_PAIRS =
  /[\da-f][\da-f][ :,-][\da-f][\da-f][ :,-](?<![\da-z].{6})(?:[\da-f]{2}[ :,-]){5}[\da-f]{2}(?![\da-z])/gi;
const NEXT_HEX_PAIR = /[\s:,-]{1,3}[\da-f]{2}(?![\da-z])/iy;
const LINE_BREAK = /(?:\r?\n|(?:\\r)?\\n)[ \t>]{0,40}/y;
const PADDING = /={0,2}/y;
const MIN_WRAPPED_LINE = 16;

/** The digits of one encoded value, which may be spread over several pieces of the text. */
class Digits {
  readonly #counts: number[] = [];
  readonly #starts: number[] = [];
  readonly #pieces: string[] = [];
  length = 0;
  end = 0;

  add(piece: string, start: number): void {
    this.#counts.push(this.length);
    this.#starts.push(start);
    this.#pieces.push(piece);
    this.length += piece.length;
    this.end = start + piece.length;
  }

  offsetOf(digit: number): number {
    const piece = lastAtMost(this.#counts, digit);
    return (this.#starts[piece] ?? 0) + digit - (this.#counts[piece] ?? 0);
  }

  toString(): string {
    return this.#pieces.join("");
  }
}

/** Unlike a library's decoder, this takes cut-off input and either alphabet, and never throws. */
function toBytes(digits: string, skip: number, { bits, values }: Radix): Uint8Array {
  const bytes = new Uint8Array(Math.floor(((digits.length - skip) * bits) / 8));
  for (let i = skip, held = 0, count = 0, length = 0; i < digits.length; i++) {
    held = (held << bits) | (values[digits.charCodeAt(i)] ?? 0);
    count += bits;
    if (count >= 8) bytes[length++] = held >> (count -= 8);
  }
  return bytes;
}

/** Tries each alignment, since a path or a word may be joined to the front of the value. */
function decode(digits: Digits, radix: Radix, layers: Layer[]): void {
  const joined = digits.toString();
  const alignments = (joined.length * radix.bits) / 8 > MIN_STRETCH_BYTES ? radix.alignments : 1;
  for (let skip = 0; skip < alignments; skip++) {
    const bytes = toBytes(joined, skip, radix);
    const size = bytes.length;
    // A digit that is shared with a neighbouring byte stays outside the span.
    const source = ({ start, end }: Span): Span => ({
      start: digits.offsetOf(skip + Math.ceil((start * 8) / radix.bits)),
      end: end >= size ? digits.end : digits.offsetOf(skip + Math.floor((end * 8) / radix.bits) - 1) + 1,
    });
    const found = readableLayers(radix.encoding, bytes, source);
    for (const layer of found) layers.push(layer);
    if (found[0]?.text.length === size) return;
  }
}

/** Joins lines of one width, and a last shorter one unless it is the first word of a sentence. */
function wrapped(text: string, first: string, start: number, line: RegExp): Digits {
  const digits = new Digits();
  digits.add(first, start);
  for (let last = first; last.length >= Math.max(first.length, MIN_WRAPPED_LINE);) {
    const next = digits.end + matchAt(LINE_BREAK, text, digits.end).length;
    last = next > digits.end ? matchAt(line, text, next) : "";
    if (last === "" || (/^[A-Z]?[a-z]*$/.test(last) && /[ ,.:]/.test(text.charAt(next + last.length)))) break;
    digits.add(last, next);
  }
  return digits;
}

/** Most runs are names in code. One that is short and on one line hides text only if its first bytes are such. */
function isMereName(text: string, start: number, end: number): boolean {
  if (((end - start) * BASE64.bits) / 8 > MIN_STRETCH_BYTES || "\r\n\\".includes(text.charAt(end))) return false;
  const digitAt = (at: number): number => BASE64.values[text.charCodeAt(start + at)] ?? 0;
  const bits = (digitAt(0) << 18) | (digitAt(1) << 12) | (digitAt(2) << 6) | digitAt(3);
  const [first, second, third] = [bits >> 16, (bits >> 8) & 0xff, bits & 0xff];
  const isStray = (byte: number, previous: number): boolean => previous < 0x80 && byte >= 0x7f && byte < 0xc2;
  return isStray(first, 0) || isStray(second, first) || (second > 0 && isStray(third, second));
}

/** Text that is written in base64, base64url or hex. */
export function radixLayers(text: string): Layer[] {
  const layers: Layer[] = [];
  eachRun(text, BASE64_RUN, (run, index) => {
    const escape = text[index - 1] === "\\" && /^[nrt]/.test(run) ? 1 : 0;
    if (isMereName(text, index + escape, index + run.length)) return undefined;
    const digits = wrapped(text, run.slice(escape), index + escape, BASE64_LINE);
    digits.end += matchAt(PADDING, text, digits.end).length;
    decode(digits, BASE64, layers);
    return digits.end;
  });
  eachRun(text, HEX_RUN, (run, index) => {
    const digits = wrapped(text, run, index, HEX_LINE);
    decode(digits, HEX, layers);
    return digits.end;
  });
  eachMatch(HEX_PAIRS, text, (match) => {
    const digits = new Digits();
    for (let at = match.index; at < endOf(match); at += 3) digits.add(text.slice(at, at + 2), at);
    for (let pair; (pair = matchAt(NEXT_HEX_PAIR, text, digits.end));) {
      digits.add(pair.slice(-2), digits.end + pair.length - 2);
    }
    decode(digits, HEX, layers);
    return digits.end;
  });
  return layers;
}
