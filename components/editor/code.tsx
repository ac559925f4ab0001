import {
  autocompletion,
  completionStatus,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter, nextDiagnostic, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { searchKeymap, searchPanelOpen } from "@codemirror/search";
import { Annotation, Prec } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { useEffect, useEffectEvent, useImperativeHandle, useRef, type ReactNode, type Ref } from "react";
import { hangingIndent } from "./hanging-indent";
import { suggestionsAt } from "./schema-help";
import { theme } from "./theme";

export type Mark = { line: number; message: string; severity: "error" | "warning" };
export type CodeHandle = { goTo: (line: number) => void };

type Props = {
  text: string;
  /** A place to scroll to. */
  at?: number;
  /** Undefined while they are not yet known for this text. The old ones then move with the typing. */
  marks?: Mark[];
  describedBy: string;
  onChange: (text: string) => void;
  onMove: (at: number) => void;
  ref: Ref<CodeHandle>;
};

const fromOutside = Annotation.define<true>();

function complete(context: CompletionContext): CompletionResult | null {
  const from = context.matchBefore(/[\w-]*\w[\w-]*/)?.from ?? context.pos;
  if (from === context.pos && !context.explicit) return null;
  return { from, options: suggestionsAt(context.state.doc.toString(), from, context.pos), validFor: /^[\w-]*$/ };
}

const handlers = EditorView.domEventHandlers({
  // The page opens a dropped file. CodeMirror would insert it.
  drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
  keydown(event, { state }) {
    // This Escape closes the editor's own list, and not the dialog around it.
    if (event.key === "Escape" && (completionStatus(state) === "active" || searchPanelOpen(state)))
      event.stopPropagation();
    return false;
  },
});

/** CodeMirror owns the DOM in here. Tab is left to the page, so the keyboard is never trapped. */
export function Code({ text, at, marks, describedBy, onChange, onMove, ref }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const changed = useEffectEvent(onChange);
  const moved = useEffectEvent(onMove);
  const first = useEffectEvent(() => text);

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: first(),
      extensions: [
        [lineNumbers(), lintGutter(), highlightSpecialChars(), history(), yaml(), theme],
        [EditorView.lineWrapping, hangingIndent],
        placeholder("Paste a pack's YAML, or drop its file here"),
        autocompletion({ override: [complete], icons: false }),
        Prec.highest(handlers),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, { key: "F8", run: nextDiagnostic }]),
        EditorView.contentAttributes.of({ "aria-label": "Pack", "aria-describedby": describedBy, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, selectionSet, state, transactions }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromOutside))) changed(state.doc.toString());
          if (selectionSet) moved(state.selection.main.head);
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [describedBy]);

  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    const insert = view.state.toText(text);
    if (!insert.eq(view.state.doc))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: fromOutside.of(true) });
    if (at === undefined) return;
    const anchor = Math.min(at, insert.length);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }, [text, at]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !marks) return;
    const { doc } = view.state;
    const diagnostics = marks.map(({ line, message, severity }): Diagnostic => {
      const { from, to, text: words } = doc.line(Math.min(line, doc.lines));
      return { from: from + Math.max(0, words.search(/\S/)), to, message, severity };
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [marks]);

  useImperativeHandle(ref, () => ({
    goTo(line) {
      const view = editor.current;
      if (!view) return;
      const anchor = view.state.doc.line(Math.min(line, view.state.doc.lines)).from;
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
  }));

  return (
    <div ref={parent} className="card border-edge text-xs outline-ink focus-within:outline-2 max-sm:text-[1rem]" />
  );
}
