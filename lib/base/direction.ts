/** The blocks that Unicode sets aside for right-to-left scripts. */
const LETTER = String.raw`[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]`;
/** What else a sentence holds. The punctuation of paths, addresses and commands is left out. */
const BETWEEN = String.raw`[\d ,!?%€£₪"'()«»“”„‘’–—…\-\u00A0\u200C\u200D]|[.:](?!\S)|(?<=\d)[.:/](?=\d)`;
const MORE = `(?:${LETTER}|${BETWEEN})*`;
const PHRASE = new RegExp(`(^${LETTER}${MORE}$|${LETTER}(?:${MORE}${LETTER})?)`, "mu");

const OPENING = new RegExp(String.raw`^\P{L}*${LETTER}`, "u");

/** `isAmid` marks several right-to-left words within a longer line, which could pass for arguments in the other order. */
type Phrase = { text: string; isRightToLeft: boolean; isAmid: boolean };

/**
 * Splits off each right-to-left phrase, or whole line, so that it can be laid out alone. Left to itself, a browser
 * also turns round the slashes, arrows and numbers near such letters, and shows `a > b` as `b < a`.
 */
export function phrases(text: string): Phrase[] {
  const parts = text.split(PHRASE);
  return parts.flatMap((part, index) => {
    const isRightToLeft = index % 2 === 1;
    const neighbours = (parts[index - 1]?.at(-1) ?? "") + (parts[index + 1]?.at(0) ?? "");
    const isAmid = isRightToLeft && part.includes(" ") && /[^\r\n]/.test(neighbours);
    return part ? [{ text: part, isRightToLeft, isAmid }] : [];
  });
}

export const opensRightToLeft = (text: string): boolean => OPENING.test(text);
