import type { Tone } from "@/components/ui/tone";

export type Mark = { start: number; end: number; tone: Tone };
type Piece = { text: string; tone?: Tone };

/** Cuts a text at its marks, which may overlap or reach past its end. The pieces join to the text again. */
export function piecesOf(text: string, marks: readonly Mark[]): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { start, end, tone } of marks.toSorted((a, b) => a.start - b.start)) {
    const from = Math.max(at, start);
    if (end <= from) continue;
    pieces.push({ text: text.slice(at, from) }, { text: text.slice(from, end), tone });
    at = end;
  }
  return [...pieces, { text: text.slice(at) }].filter((piece) => piece.text !== "");
}
