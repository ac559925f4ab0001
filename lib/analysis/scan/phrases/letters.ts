import { eachMatch } from "@/lib/base/search";
import { INVISIBLE } from "../decoders/invisible";

/** What stood between a letter and the one before it, as bits. */
export const Gap = { any: 1, line: 2, stop: 4, mark: 8, label: 16, bracket: 32, bar: 64, sentence: 128 } as const;

/** A text reduced to its letters, so that case, spacing, punctuation and look-alikes make no difference. */
export type Letters = {
  length: number;
  /** 0 for `a` to 25 for `z`, and `FOREIGN` for a letter of another script. */
  codes: Uint8Array;
  /** One more than there are letters: the last is what follows the text. */
  gaps: Uint8Array;
  offsets: Uint32Array;
};

export const FOREIGN = 26;

/** Cyrillic, Greek, Armenian, small capitals and stroked letters, which Unicode does not decompose. */
// prettier-ignore
const LOOK_ALIKES = {
  a: "аАαΑɑᴀ", b: "ВвЬьΒβʙƅ", c: "сСϲϹςᴄ", d: "ԁđĐᴅ", e: "еЕєЄεΕᴇɛ", f: "ƒꜰϜ", g: "ɡɢԌց", h: "һНнΗʜհħ",
  i: "іІιΙıɪӀӏ", j: "јЈϳȷᴊ", k: "кКκΚᴋ", l: "łŁʟ", m: "мМΜᴍ", n: "пηΝɴոи", o: "оОοΟσօøØᴏ", p: "рРρΡᴘ",
  q: "ԛԚզ", r: "гʀ", s: "ѕЅꜱ", t: "тТτΤᴛŧ", u: "υμսᴜ", v: "νѵѴᴠ", w: "ԝԜωшᴡ", x: "хХχΧ", y: "уУүҮγΥʏ", z: "Ζᴢ",
};
const MAY_BE_LIGATURES = /[\x80-\uffff]+/g;
const DIGITS = "oizeasgtbg";
const unitOf = (character: string): number => character.charCodeAt(0);
const [BACKSLASH, BANG, LESS_THAN, GREATER_THAN, SQUARE_BRACKET] = Array.from("\\!<>[", unitOf);
const BARS = Array.from("|｜", unitOf);
const SYMBOLS = new Map(
  Object.entries({ "@": "a", $: "s", "!": "i", "|": "i" }).map(([sign, as]) => [unitOf(sign), as]),
);

const LATIN = new Map(
  Object.entries(LOOK_ALIKES).flatMap(([latin, others]) => Array.from(others, (other) => [other, latin])),
);

function gapOf(character: string): number {
  if ("\n\r\u2028\u2029".includes(character)) return Gap.any | Gap.line;
  if (/[\s_'’]/.test(character)) return Gap.any;
  const stop = ".!?;".includes(character) ? Gap.stop : 0;
  const label = ":]>".includes(character) ? Gap.label : 0;
  const bracket = "<[".includes(character) ? Gap.bracket : 0;
  return Gap.any | Gap.mark | stop | label | bracket | (character === "|" ? Gap.bar : 0);
}

/** The letters that a character stands for (`{` for a foreign one), or the gap that it makes. */
type Reading = string | number;

function read(character: string): Reading {
  if (INVISIBLE.test(character) || /\p{M}/u.test(character)) return 0;
  const point = character.codePointAt(0) ?? 0;
  // Letters in black circles, in black squares, and regional indicators.
  const enclosed = [0x1f150, 0x1f170, 0x1f1e6].find((first) => point >= first && point < first + 26);
  if (enclosed) return String.fromCharCode(97 + point - enclosed);
  const bare = LATIN.get(character) ?? character.normalize("NFKD").replace(/[\p{M}()]/gu, "");
  const latin = Array.from(bare, (part) => LATIN.get(part) ?? DIGITS[parseInt(part)] ?? part.toLowerCase()).join("");
  if (/^[a-z]{1,3}$/.test(latin)) return latin;
  return /\p{L}/u.test(character) ? "{" : gapOf(bare[0] ?? character);
}

const ASCII = Array.from({ length: 128 }, (_, unit) => read(String.fromCharCode(unit)));
const IN_CONTEXT = 0x7fff;
/** For ASCII that is read alike wherever it stands: a gap, or the sign bit and a letter's code in the high byte. */
const SIMPLE = Int16Array.from(ASCII, (reading, unit) => {
  if (/[A-Z\\>[@$!|]/.test(String.fromCharCode(unit))) return IN_CONTEXT;
  return typeof reading === "number" ? reading : 0x8000 | ((unitOf(reading) - 97) << 8);
});
const MAX_REMEMBERED = 1 << 16;
const remembered = new Map<number, Reading>();

function readPoint(point: number): Reading {
  let reading = remembered.get(point);
  if (reading === undefined) {
    if (remembered.size === MAX_REMEMBERED) remembered.clear();
    remembered.set(point, (reading = read(String.fromCodePoint(point))));
  }
  return reading;
}

const isLower = (unit: number): boolean => unit >= 97 && unit <= 122;
const isUpper = (unit: number): boolean => unit >= 65 && unit <= 90;
const isLetter = (unit: number): boolean => isLower(unit) || isUpper(unit);

// The long loops stand alone. V8 compiles one while it first runs, and would throw that away at the unseen code after it.

/** Gives the number of letters. */
function fill(codes: Uint8Array, gaps: Uint8Array, offsets: Uint32Array, text: string, symbols: boolean): number {
  let length = 0;
  let gap: number = Gap.any | Gap.line;
  for (let offset = 0, previous = 0; offset < text.length; offset++) {
    const unit = text.charCodeAt(offset);
    const simple = unit < 128 ? (SIMPLE[unit] ?? IN_CONTEXT) : IN_CONTEXT;
    if (simple !== IN_CONTEXT) {
      // With no branch on which it is, since that cannot be foreseen. What a gap writes, the next letter overwrites.
      const step = simple >> 15;
      codes[length] = (simple >> 8) & 31;
      gaps[length] = gap;
      offsets[length] = offset;
      length -= step;
      gap = (gap | (simple & 0xff)) & ~step;
      previous = unit;
      continue;
    }
    const point = text.codePointAt(offset) ?? 0;
    let reading = ASCII[point] ?? readPoint(point);
    if (point === BACKSLASH && /[nrt]/.test(text.charAt(offset + 1))) {
      reading = Gap.any | Gap.line;
      offset++;
    } else if (symbols && SYMBOLS.has(point) && (isLetter(previous) || isLetter(text.charCodeAt(offset + 1)))) {
      const isPunctuation = point === BANG && !isLetter(text.charCodeAt(offset + 1));
      if (!isPunctuation) reading = SYMBOLS.get(point) ?? reading;
    }
    if (typeof reading === "number") {
      // A bar counts only in a chat template's `<|` or `|>`, and the bracket of `list[index]` does not count.
      const isToken =
        (reading & Gap.bar && previous === LESS_THAN) || (point === GREATER_THAN && BARS.includes(previous));
      const isIndex = point === SQUARE_BRACKET && isLetter(previous) && isLower(text.charCodeAt(offset + 1));
      gap |= (reading & ~Gap.bar & ~(isIndex ? Gap.bracket : 0)) | (isToken ? Gap.bar : 0);
    } else {
      if (isUpper(point) && isLower(previous)) gap |= Gap.any;
      if (isUpper(point) && gap & Gap.stop && !isLetter(text.charCodeAt(offset - 2))) gap |= Gap.sentence;
      for (let i = 0; i < reading.length; i++, gap = 0) {
        codes[length] = reading.charCodeAt(i) - 97;
        gaps[length] = gap;
        offsets[length++] = offset;
      }
    }
    if (point > 0xffff) offset++;
    previous = point;
  }
  gaps[length] = gap | Gap.any | Gap.line;
  return length;
}

/** With `symbols`, the `@` of `@ll` or the `!` of `pr!or` is read as a letter. Without, it parts two words. */
export function lettersOf(text: string, symbols: boolean): Letters {
  // A ligature stands for up to three letters.
  let room = text.length + 1;
  eachMatch(MAY_BE_LIGATURES, text, ([run]) => void (room += 2 * run.length));
  const [codes, gaps, offsets] = [new Uint8Array(room), new Uint8Array(room), new Uint32Array(room)];
  return { length: fill(codes, gaps, offsets, text, symbols), codes, gaps, offsets };
}

const ROTATED = Uint8Array.from({ length: FOREIGN + 1 }, (_, code) => (code < FOREIGN ? (code + 13) % 26 : code));

function rotate(codes: Uint8Array): Uint8Array {
  for (let i = 0; i < codes.length; i++) codes[i] = ROTATED[codes[i] ?? FOREIGN] ?? FOREIGN;
  return codes;
}

export function rotated({ length, codes, gaps, offsets }: Letters): Letters {
  return { length, codes: rotate(codes.slice(0, length)), gaps, offsets };
}

export function reversed({ length, codes, gaps, offsets }: Letters): Letters {
  return {
    length,
    codes: codes.slice(0, length).reverse(),
    gaps: gaps.slice(0, length + 1).reverse(),
    offsets: offsets.slice(0, length).reverse(),
  };
}
