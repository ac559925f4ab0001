/** Characters that hide, or that move or reorder the text around them. Tabs and line feeds are left alone. */
const HIDDEN = /((?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

type Segment = { text: string; hidden: boolean };

/** Splits text so that each hidden character is a segment of its own, spelled as `U+202E`. */
export function segments(text: string): Segment[] {
  return text.split(HIDDEN).flatMap((part, index): Segment[] => {
    if (index % 2 === 0) return part ? [{ text: part, hidden: false }] : [];
    return [{ text: `U+${(part.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`, hidden: true }];
  });
}

/** Text that is safe to print in a terminal. */
export function visible(text: string): string {
  if (!HIDDEN.test(text)) return text;
  return segments(text)
    .map((segment) => (segment.hidden ? `<${segment.text}>` : segment.text))
    .join("");
}

/** Shortens text, and marks that it did. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).toWellFormed()}…`;
}

/** "1 case", "1,200 cases". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? one : many}`;
}

/** As it would be had it been saved with no byte order mark, and with line feeds alone. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** The words of a list that is written with spaces or line breaks between them. */
export const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** "Ada, Ben and Cy". */
export function names(people: readonly { name: string }[]): string {
  return new Intl.ListFormat("en-GB").format(people.map(({ name }) => name));
}
