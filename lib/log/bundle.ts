import { ed25519 } from "@noble/curves/ed25519.js";
import { z } from "zod";
import { fromHex, toHex, utf8 } from "@/lib/base/bytes";
import { sha256 } from "@/lib/base/hash";
import { canonical } from "@/lib/base/json";
import { hashSchema } from "@/lib/base/schemas";
import { parseVerifierKey } from "./checkpoint";
import { selectionSchema } from "./selection";

// What the writer and the verifier of a bundle share. docs/ledger-format.md describes the format.

export const BUNDLE_NAME = "countersign-bundle";
export const BUNDLE_FORMAT = 1;
export const MAX_LINE_BYTES = 64 * 1024 * 1024;

const signatureSchema = z.string().regex(/^[0-9a-f]{128}$/);

export const headingSchema = z.strictObject({
  bundle: z.literal(BUNDLE_NAME),
  v: z.literal(BUNDLE_FORMAT),
  vkey: z.string(),
  /** The server's keys before `vkey`, oldest first. */
  retired: z.array(z.string()).min(1).max(1000).optional(),
  checkpoint: z.string(),
  selection: selectionSchema,
  /** Over the rest of the line, so that a change to it is found here and not where the selection first bites. */
  signature: signatureSchema,
});
export type Heading = Omit<z.infer<typeof headingSchema>, "signature">;

export const sealSchema = z.strictObject({
  seal: z.strictObject({ digest: hashSchema, signature: signatureSchema }),
});

/** Stands for the entries from the next one up to, but without, `to`. `root` is the tree's at that size. */
export const skipSchema = z.strictObject({
  skipped: z.strictObject({ hashes: z.array(hashSchema).max(128), root: hashSchema, to: z.int() }),
});
export type Skip = z.infer<typeof skipSchema>["skipped"];

export const skipLine = (skipped: Skip): string => canonical({ skipped });
export const erasedLine = (name: string): string => canonical({ erased: true, name });
export const withheldLine = (name: string): string => canonical({ name, withheld: true });

// Stored text is canonical already, so it is wrapped and cut out again without being written anew.

const ENTRY_START = '{"entry":';
const BLOB_START = '{"blob":';
const blobEnd = (name: string): string => `,"name":${JSON.stringify(name)}}`;

const inside = (line: string, start: string, end: string): string | undefined =>
  line.startsWith(start) && line.endsWith(end) ? line.slice(start.length, -end.length) : undefined;

export const entryLine = (entry: string): string => `${ENTRY_START}${entry}}`;
export const entryIn = (line: string): string | undefined => inside(line, ENTRY_START, "}");

export const blobLine = (name: string, blob: string): string => `${BLOB_START}${blob}${blobEnd(name)}`;
export const blobIn = (line: string, name: string): string | undefined => inside(line, BLOB_START, blobEnd(name));

export const FIRST_DIGEST = "0".repeat(64);

/** `line` is without its line end. */
export const nextDigest = (digest: string, line: string): string => sha256(digest + line);

/** The same key signs notes and capabilities. Neither can hold a NUL, so none of the three can pass for another. */
export const sealMessage = (digest: string): Uint8Array => utf8(`${BUNDLE_NAME}\0${digest}`);

/** `heading` is the canonical first line without its signature. It starts with a brace, which no digest does. */
export const headingMessage = (heading: string): Uint8Array => sealMessage(heading);

export const isSignedBy = (vkey: string, message: Uint8Array, signature: string): boolean =>
  ed25519.verify(fromHex(signature), message, parseVerifierKey(vkey).publicKey, { zip215: false });

/** Signs the first line, ends each line, and adds the seal over all of them. */
export async function* sealed(
  lines: AsyncIterable<string> | Iterable<string>,
  sign: (message: Uint8Array) => Uint8Array,
): AsyncGenerator<string> {
  let digest = FIRST_DIGEST;
  for await (let line of lines) {
    if (digest === FIRST_DIGEST) {
      line = canonical({ ...(JSON.parse(line) as Heading), signature: toHex(sign(headingMessage(line))) });
    }
    digest = nextDigest(digest, line);
    yield `${line}\n`;
  }
  yield `${canonical({ seal: { digest, signature: toHex(sign(sealMessage(digest))) } })}\n`;
}
