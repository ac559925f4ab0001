import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from "yaml";
import type { z } from "zod";
import { messageOf, Refusal } from "@/lib/base/errors";
import { canonical, isJsonObject } from "@/lib/base/json";
import { MAX_PACK_CHARS } from "@/lib/base/limits";
import { plainly, sentenceOn } from "@/lib/base/problems";
import { suggest } from "@/lib/base/suggest";
import { FIELDS, packSchema, type PackSource } from "./pack-schema";
import { programFields } from "./program-schema";

export type Location = readonly PropertyKey[];
export type Mistake = { file: string; line: number; message: string };

export class PackError extends Refusal {
  constructor(readonly mistakes: Mistake[]) {
    const lines = mistakes.slice(0, 20).map(({ file, line, message }) => `${file}:${line}: ${message}`);
    super("bad_pack", lines.join("\n"));
  }
}

const KEPT = 12;
/** The latest packs that were read, by their text. The fold, the compiler and each replay all read the same few. */
const known = new Map<string, { document: Document; lines: LineCounter; source: PackSource }>();

/** A pack's YAML, kept so that a mistake found at any later stage can name its line. */
export class PackFile {
  private readonly lines: LineCounter;
  private readonly document: Document;

  constructor(
    readonly text: string,
    readonly name: string,
  ) {
    const earlier = known.get(text);
    this.lines = earlier?.lines ?? new LineCounter();
    if (text.length > MAX_PACK_CHARS) throw this.failure(`A pack may hold at most ${MAX_PACK_CHARS} characters.`);
    if (text.trimStart().startsWith("```")) throw this.failure("Remove the Markdown fence around the pack.");
    this.document =
      earlier?.document ?? parseDocument(text, { lineCounter: this.lines, prettyErrors: false, merge: true });
    const [problem] = [...this.document.errors, ...this.document.warnings];
    if (problem) throw this.failure(`${problem.message}.${yamlHint(problem.code)}`, problem.pos[0]);
  }

  read(): PackSource {
    const { text, document, lines } = this;
    const source = known.get(text)?.source ?? this.validate();
    known.delete(text);
    known.set(text, { document, lines, source });
    for (const oldest of known.keys()) if (known.size > KEPT) known.delete(oldest);
    return source;
  }

  private validate(): PackSource {
    const parsed = packSchema.safeParse(this.json(), { reportInput: true, error: plainly });
    if (parsed.success) return parsed.data;
    const mistakes = parsed.error.issues.flatMap((issue) => this.explain(issue));
    throw new PackError(mistakes.sort((a, b) => a.line - b.line));
  }

  mistake(at: Location, message: string): Mistake {
    let node: unknown = this.document.contents;
    let offset = 0;
    for (const step of at) {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const marker = pair?.key ?? node;
      if (isNode(marker)) offset = marker.range?.[0] ?? offset;
    }
    return { file: this.name, line: this.lines.linePos(offset).line, message };
  }

  private json(): unknown {
    let value: unknown;
    try {
      value = JSON.parse(canonical(this.document.toJS()));
    } catch (error) {
      throw this.failure(`A pack can hold only what JSON can: ${messageOf(error)}.`);
    }
    if (!isJsonObject(value)) throw this.failure('A pack is a YAML map that starts with "pack: NAME".');
    // A heading with nothing under it yet is an empty section.
    return Object.fromEntries(Object.entries(value).filter(([, section]) => section !== null));
  }

  private explain(issue: z.core.$ZodIssue): Mistake[] {
    const field = issue.path.findLast((step) => typeof step === "string") ?? "pack";
    const inProgram = issue.path[0] === "programs";
    // In a program's table, every choice is between a word and its longer form.
    if (inProgram && issue.code === "invalid_union" && issue.input !== undefined) {
      const inner = issue.errors.at(typeof issue.input === "string" ? 0 : -1) ?? [];
      if (inner.length > 0) return inner.flatMap((one) => this.explain({ ...one, path: [...issue.path, ...one.path] }));
    }
    if (issue.code === "unrecognized_keys") {
      const level = issue.path.filter((_, index) => index % 2 === 0).join(".");
      const fields = inProgram ? programFields(issue.path.slice(2)) : (FIELDS[level] ?? []);
      return issue.keys.map((key) =>
        this.mistake([...issue.path, key], `Unknown field "${key}". ${suggest(key, fields)}`),
      );
    }
    if (issue.input === undefined) return [this.mistake(issue.path, `"${field}" is missing here. Add it.`)];
    if (issue.code === "invalid_value") {
      const given = typeof issue.input === "string" ? issue.input : JSON.stringify(issue.input);
      return [this.mistake(issue.path, `"${field}" cannot be "${given}". ${suggest(given, issue.values.map(String))}`)];
    }
    return [this.mistake(issue.path, sentenceOn(`"${field}"`, issue.message))];
  }

  private failure(message: string, offset = 0): PackError {
    return new PackError([{ file: this.name, line: Math.max(1, this.lines.linePos(offset).line), message }]);
  }
}

function yamlHint(code: string): string {
  if (code === "TAB_AS_INDENT") return " Indent with spaces.";
  if (code === "DUPLICATE_KEY") return " Remove one of the two.";
  if (code === "MULTIPLE_DOCS") return " Keep one pack to a file.";
  return ' Check the indentation, and put quotes around text that holds ": " or starts with a symbol.';
}
