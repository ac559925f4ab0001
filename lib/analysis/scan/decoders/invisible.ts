import { eachMatch, endOf, type Span } from "@/lib/base/search";
import type { Edit, Layer } from "./layer";
import { readableLayers } from "./readable";

export const INVISIBLE = /[\p{Cf}\p{Default_Ignorable_Code_Point}]/u;

/** Far quicker to find than a class of Unicode. */
const BEYOND_ASCII = /[\u00ad-\uffff]+/g;
const INVISIBLE_RUN = new RegExp(`${INVISIBLE.source}{1,256}`, "gu");
/** A regional flag is a black flag, a few tags and a terminator. It is matched so that it can be passed over. */
const TAG = /\u{1f3f4}[\u{e0061}-\u{e007a}]{4,6}\u{e007f}|[\u{e0020}-\u{e007e}]/gu;
const SELECTOR = /[\ufe00-\ufe0f\u{e0100}-\u{e01ef}]/gu;
const MAX_CARRIER_DISTANCE = 64;

/** Characters that each carry one byte, grouped into messages. */
function carriers(text: string, pattern: RegExp): RegExpExecArray[][] {
  const messages: RegExpExecArray[][] = [];
  let reached = -Infinity;
  eachMatch(pattern, text, (match) => {
    if (match[0].length > 2) return;
    if (match.index - reached > MAX_CARRIER_DISTANCE) messages.push([]);
    messages.at(-1)?.push(match);
    reached = match.index;
  });
  return messages;
}

function byteOf([carrier]: RegExpExecArray): number {
  const point = carrier.codePointAt(0) ?? 0;
  return point >= 0xe0100 ? point - 0xe0100 + 16 : point & 0xff;
}

function carriedLayers(message: RegExpExecArray[]): Layer[] {
  const source = ({ start, end }: Span): Span => {
    const last = message[end - 1];
    return { start: message[start]?.index ?? 0, end: last ? endOf(last) : 0 };
  };
  return readableLayers("invisible", Uint8Array.from(message, byteOf), source, 1);
}

/** Text that is spelled in tag characters or variation selectors, or broken up by invisible characters. */
export function invisiblesIn(text: string): { carried: Layer[]; breaks: Edit[] } {
  const edits: Edit[] = [];
  eachMatch(BEYOND_ASCII, text, ({ 0: run, index }) => {
    eachMatch(INVISIBLE_RUN, run, (match) => {
      const [start, end, last] = [index + match.index, index + endOf(match), edits.at(-1)];
      if (last?.end === start) last.end = end;
      else edits.push({ start, end, encoding: "invisible", text: "" });
    });
  });
  if (edits.length === 0) return { carried: [], breaks: [] };
  // Emoji and many scripts use joiners and selectors properly. Inside an ASCII word they have no business.
  const breaks = edits.filter(({ start, end }) => /^[!-~]{2}$/.test(text.charAt(start - 1) + text.charAt(end)));
  const messages = text.includes("\udb40") ? [...carriers(text, TAG), ...carriers(text, SELECTOR)] : [];
  return { carried: messages.flatMap(carriedLayers), breaks };
}
