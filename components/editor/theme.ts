import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// The pages' own colours, which follow light and dark. Hue is kept for mistakes and warnings.

const colour = (name: string): string => `var(--color-${name})`;
const marked = (tone: string): Record<string, string> => ({
  backgroundImage: "none",
  backgroundColor: colour(`${tone}-wash`),
  textDecoration: `underline wavy ${colour(tone)}`,
  textUnderlineOffset: "3px",
});
const plain = { backgroundColor: colour("surface"), backgroundImage: "none", color: colour("ink") };
const edged = { ...plain, border: `1px solid ${colour("edge")}`, borderRadius: "6px" };

export const theme = [
  EditorView.theme({
    "&": { ...plain, maxHeight: "max(16rem, 100dvh - 28rem)", borderRadius: "inherit" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.65", borderRadius: "inherit" },
    ".cm-content": { minHeight: "12rem", padding: "0.5rem 0", caretColor: colour("ink"), outline: "none" },
    // It would inherit the hanging indent, and lose its first letter.
    ".cm-placeholder": { color: colour("muted"), textIndent: "0" },
    ".cm-gutters": { backgroundColor: colour("surface"), color: colour("muted"), border: "none" },
    ".cm-specialChar": { color: colour("stop") },
    ".cm-lintRange-error": marked("stop"),
    ".cm-lintRange-warning": marked("wait"),
    ".cm-tooltip": { ...edged, fontFamily: "var(--font-sans)", maxWidth: "min(28rem, 85vw)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.2rem 0.5rem" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: colour("ink"), color: colour("surface") },
    ".cm-panels": { backgroundColor: colour("sunken"), color: colour("ink"), borderColor: colour("line") },
    ".cm-textfield, .cm-button": { ...edged, fontSize: "inherit" },
    ".cm-searchMatch, .cm-searchMatch-selected": { backgroundColor: colour("line") },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.definition(tags.propertyName), fontWeight: "600" },
      { tag: tags.comment, color: colour("muted"), fontStyle: "italic" },
      { tag: [tags.punctuation, tags.labelName], color: colour("muted") },
    ]),
  ),
];
