import type { Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const DEEPEST = 12;

/** A wrapped line goes on under its own start, since in YAML the margin is the structure. */
export const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines: Range<Decoration>[] = [];
  let from = 0;
  for (const text of doc.iterLines()) {
    const depth = Math.min(DEEPEST, Math.max(0, text.search(/\S/)) + 2);
    const style = `padding-left: calc(${depth}ch + 6px); text-indent: -${depth}ch`;
    lines.push(Decoration.line({ attributes: { style } }).range(from));
    from += text.length + 1;
  }
  return Decoration.set(lines);
});
