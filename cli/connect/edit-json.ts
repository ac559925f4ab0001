import { applyEdits, getNodeValue, parseTree, visit, type Edit, type Node } from "jsonc-parser";
import { isJsonObject, own, sameJson, type Json, type JsonObject } from "@/lib/base/json";

// The library's own `modify` moves or drops the comments beside what it changes, and formats their lines anew.

export const LENIENT = { allowTrailingComma: true };

const endOf = ({ offset, length }: Node): number => offset + length;
const valueOf = (node: Node): Json => getNodeValue(node) as Json;

/** JSON text, with where its comments and commas lie. */
export class Source {
  readonly comments: [start: number, end: number][] = [];
  private readonly commas: number[] = [];
  private readonly indent: string;

  constructor(readonly text: string) {
    this.indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    visit(text, {
      onComment: (offset, length) => void this.comments.push([offset, offset + length]),
      onSeparator: (mark, offset) => {
        if (mark === ",") this.commas.push(offset);
      },
    });
  }

  /** The first change that brings this node nearer to `wanted`. None if it is that already. */
  editsFor(node: Node, wanted: Json): Edit[] {
    if (node.type === "object" && isJsonObject(wanted)) return this.editsForObject(node, wanted);
    if (node.type === "array" && Array.isArray(wanted)) return this.editsForList(node, wanted);
    if (sameJson(valueOf(node), wanted)) return [];
    return [{ offset: node.offset, length: node.length, content: JSON.stringify(wanted) }];
  }

  private editsForObject(node: Node, wanted: JsonObject): Edit[] {
    // Of two with one name, the last counts.
    const present = new Map(node.children?.map((member) => [member.children?.[0]?.value as string, member]));
    for (const [name, member] of present) {
      const [value = member, goal] = [member.children?.[1], own(wanted, name)];
      if (goal === undefined && !this.hasComment(value.offset, endOf(value))) return this.remove(node, member);
      // One that holds a comment is emptied instead.
      const edits = this.editsFor(value, goal === undefined ? (value.type === "array" ? [] : {}) : goal);
      if (edits.length > 0) return edits;
    }
    const [name, value] = Object.entries(wanted).find(([name]) => !present.has(name)) ?? [];
    return value === undefined ? [] : this.append(node, value, `${JSON.stringify(name)}: `);
  }

  private editsForList(node: Node, wanted: Json[]): Edit[] {
    const items = node.children ?? [];
    for (const [index, item] of items.entries()) {
      const goal = wanted[index];
      if (goal === undefined) return this.remove(node, item);
      const edits = this.editsFor(item, goal);
      if (edits.length === 0) continue;
      return items.slice(index + 1).some((later) => sameJson(valueOf(later), goal)) ? this.remove(node, item) : edits;
    }
    const next = wanted[items.length];
    return next === undefined ? [] : this.append(node, next);
  }

  /** After the last comment, and with a trailing comma only where there was one. `remove` takes it back exactly. */
  private append(parent: Node, value: Json, label = ""): Edit[] {
    const last = parent.children?.at(-1);
    const margin = /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", parent.offset) + 1))?.[0] ?? "";
    const lines = `\n${label}${JSON.stringify(value, null, this.indent)}`.replaceAll("\n", `\n${margin}${this.indent}`);
    const offset = this.beforeSpace(endOf(parent) - 1);
    const insert = (offset: number, content: string): Edit => ({ offset, length: 0, content });
    if (!last) return [insert(offset, parent.length === 2 ? `${lines}\n${margin}` : lines)];
    if (this.commaAfter(parent, last) !== undefined) return [insert(offset, `${lines},`)];
    return offset === endOf(last) ? [insert(offset, `,${lines}`)] : [insert(endOf(last), ","), insert(offset, lines)];
  }

  private remove(parent: Node, child: Node): Edit[] {
    const cut = (from: number, to: number): Edit => ({ offset: from, length: to - from, content: "" });
    const siblings = parent.children ?? [];
    const [open, close] = [parent.offset + 1, endOf(parent) - 1];
    if (siblings.length === 1 && !this.hasComment(open, close)) return [cut(open, close)];
    const previous = siblings[siblings.indexOf(child) - 1];
    const comma = this.commaAfter(parent, child) ?? (previous && this.commaAfter(parent, previous));
    const start = this.beforeSpace(child.offset);
    // What follows on its line must not slide into a comment on the line before.
    const staysApart = this.hasComment(start - 1, start) && !/^,?[ \t]*\n/.test(this.text.slice(endOf(child)));
    return [cut(staysApart ? child.offset : start, endOf(child)), ...(comma ? [cut(comma, comma + 1)] : [])];
  }

  private commaAfter(parent: Node, child: Node): number | undefined {
    return this.commas.find((offset) => offset >= endOf(child) && offset < endOf(parent));
  }

  private beforeSpace(offset: number): number {
    return this.text.slice(0, offset).trimEnd().length;
  }

  private hasComment(from: number, to: number): boolean {
    return this.comments.some(([start, end]) => start < to && end > from);
  }
}

/** Makes JSON text mean `wanted`. Whatever need not change stays as it was written, comments included. */
export function editJson(text: string, wanted: Json): string {
  const tree = parseTree(text, [], LENIENT);
  const edits = tree ? new Source(text).editsFor(tree, wanted) : [];
  return edits.length === 0 ? text : editJson(applyEdits(text, edits), wanted);
}
