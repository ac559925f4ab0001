const ID = /(?<![\w-])(case|run|halt)_[a-z\d]{20}(?![\w-])/;
const ENTRY = /^(?:#|entry\s+#?)(\d{1,15})$/i;

type Pasted = { kind: "case" | "run" | "halt" | "entry"; id: string };

/** What an id names, alone or within a link or a line of a log. A link's host is never followed. */
export function pastedIn(text: string): Pasted | undefined {
  const entry = ENTRY.exec(text.trim())?.[1];
  if (entry) return { kind: "entry", id: entry };
  const [id, kind] = ID.exec(text.toLowerCase()) ?? [];
  return id ? { kind: kind as Pasted["kind"], id } : undefined;
}
