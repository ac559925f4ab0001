import { z } from "zod";
import { toHex, utf8 } from "@/lib/encoding/bytes";
import { sha256 } from "@/lib/encoding/hash";
import { canonical, isJsonObject } from "@/lib/encoding/json";
import { hashSchema } from "@/lib/encoding/schemas";
import type { Entry } from "./entry";
import { selectionSchema, type Selection } from "./selection";

// What the writer and the verifier of a bundle share. docs/ledger-format.md describes the format.

export const BUNDLE_NAME = "countersign-bundle";
export const BUNDLE_FORMAT = 1;
export const MAX_LINE_BYTES = 64 * 1024 * 1024;

export type { Selection };

export const headingSchema = z.strictObject({
  bundle: z.literal(BUNDLE_NAME),
  v: z.literal(BUNDLE_FORMAT),
  vkey: z.string(),
  /** The server's keys before `vkey`, oldest first. */
  retired: z.array(z.string()).min(1).max(1000).optional(),
  checkpoint: z.string(),
  selection: selectionSchema,
});
export type Heading = z.infer<typeof headingSchema>;

export const sealSchema = z.strictObject({
  seal: z.strictObject({ digest: hashSchema, signature: z.string().regex(/^[0-9a-f]{128}$/) }),
});

function isSelected({ run, case: id }: Selection, entry: Entry): boolean {
  if (run === undefined || entry.run === undefined) return true;
  if (entry.type === "halt.issued") {
    // The reason for a halt that a case raised may quote that case, so it travels only as far as the halt binds.
    const isLocal = entry.case !== undefined && isJsonObject(entry.scope) && entry.scope.kind === "run";
    return !isLocal || entry.run === run;
  }
  return entry.run === run && (id === undefined || entry.case === id || entry.type === "run.opened");
}

/** The names of the blobs that follow an entry, in order. It goes by the header alone, so a verifier can tell too. */
export function selectedBlobs(selection: Selection, entry: Entry): string[] {
  return entry.blobs && isSelected(selection, entry) ? Object.keys(entry.blobs).sort() : [];
}

// Stored text is canonical already, so it is wrapped and cut out again without being written anew.

export const entryLine = (entry: string): string => `{"entry":${entry}}`;
export const entryIn = (line: string): string => line.slice('{"entry":'.length, -1);

const blobLineEnd = (name: string): string => `,"name":${canonical(name)}}`;
export const blobLine = (name: string, blob: string): string => `{"blob":${blob}${blobLineEnd(name)}`;
export const blobIn = (line: string, name: string): string => line.slice('{"blob":'.length, -blobLineEnd(name).length);

export const FIRST_DIGEST = "0".repeat(64);

/** `line` is without its line end. */
export const nextDigest = (digest: string, line: string): string => sha256(digest + line);

/** The same key signs notes and capabilities. Neither can hold a NUL, so none of the three can pass for another. */
export const sealMessage = (digest: string): Uint8Array => utf8(`${BUNDLE_NAME}\0${digest}`);

/** Ends each line, and adds the seal over all of them. */
export async function* sealed(
  lines: AsyncIterable<string> | Iterable<string>,
  sign: (message: Uint8Array) => Uint8Array,
): AsyncGenerator<string> {
  let digest = FIRST_DIGEST;
  for await (const line of lines) {
    digest = nextDigest(digest, line);
    yield `${line}\n`;
  }
  yield `${canonical({ seal: { digest, signature: toHex(sign(sealMessage(digest))) } })}\n`;
}
