/** Characters that hide, or that move or reorder the text around them. Tabs and line feeds are left alone. */
const HIDDEN = /((?![\t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

export type Segment = { text: string; hidden: boolean };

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
