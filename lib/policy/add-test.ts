import { Document, isMap, isSeq, parseDocument, visit, type Node } from "yaml";
import { sameJson } from "@/lib/base/json";
import { PackFile } from "./pack-file";
import type { TestSource } from "./test-schema";

const FLOW_CHARS = 100;
const STYLE = { lineWidth: 0, doubleQuotedAsJSON: true };

/** A pack's text with one more test, and otherwise as it was written. Throws a `PackError` if that cannot be read. */
export function withTest(text: string, test: TestSource): string {
  if (new PackFile(text, "pack").read().tests.some((known) => sameJson(known, test))) return text;
  const document = parseDocument(text);
  const { contents } = document;
  const tests = document.get("tests", true);
  if (isSeq(tests) && !tests.flow && tests.range) {
    const [start, end] = tests.range;
    return spliced(text, end, itemOf(test, " ".repeat(start - text.lastIndexOf("\n", start) - 1)));
  }
  const isPlain = isMap(contents) && !contents.flow && /^(?:pack|"pack"):/m.test(text) && !/^\.\.\./m.test(text);
  if (isPlain && !document.has("tests")) return spliced(text, text.length, `\ntests:\n${itemOf(test, "  ")}`);
  if (isSeq(tests) && tests.items.length > 0) tests.add(nodeOf(test));
  else document.set("tests", document.createNode([nodeOf(test)]));
  return document.toString(STYLE);
}

function spliced(text: string, at: number, lines: string): string {
  return text.slice(0, at).replace(/(?<!\n)$/, "\n") + lines + text.slice(at);
}

function nodeOf(test: TestSource): Node {
  const node = new Document().createNode(test);
  visit(node, {
    Scalar(_, scalar) {
      // A block of lines does not keep all the space at its ends.
      if (typeof scalar.value === "string" && /^\s|\s\n$|[^\S\n]$/.test(scalar.value)) scalar.type = "QUOTE_DOUBLE";
    },
    Map(_, map, above) {
      const json = JSON.stringify(map);
      map.flow = above.length > 0 && json.length <= FLOW_CHARS && !json.includes("\\n");
    },
  });
  return node;
}

function itemOf(test: TestSource, indent: string): string {
  const lines = new Document([nodeOf(test)]).toString({ ...STYLE, blockQuote: "literal" }).split("\n");
  return lines.map((line) => line && indent + line).join("\n");
}
