import { isUtf8 } from "node:buffer";

/** One state of one file. With neither `id` nor `link`, it was seen and not copied. */
export type Version = {
  /** As `stat` gives it, with the kind of file. */
  mode: number;
  /** In bytes. Of a folder that git ignores, how many files it holds. */
  size?: number;
  /** Git's name for its content. */
  id?: string;
  link?: string;
  /** Changes whenever the file does. */
  stamp?: string;
  /** Its content is in this repository, and not in the store. */
  repository?: string;
  /** It lay there just as the repository stores it, so no filter is to be applied. */
  raw?: true;
  /** It is as it was committed. */
  saved?: true;
  /** Why it was left out on purpose: git ignores it and it is large, or tools make it again. */
  skipped?: "ignored" | "generated";
};

const KIND = 0o170000;
export const FOLDER = 0o040000;
export const LINK = 0o120000;

export const isKind = (version: Version | null | undefined, kind: number): boolean =>
  ((version?.mode ?? 0) & KIND) === kind;

export const isCopied = ({ id, link }: Version): boolean => id !== undefined || link !== undefined;

export function isSame(one: Version | null, other: Version | null): boolean {
  if (!one || !other) return one === other;
  // Of a file's mode, git knows only its kind and whether its owner may run it.
  const known = (one.repository ?? other.repository) ? KIND | (isKind(one, LINK) ? 0 : 0o100) : ~0;
  if ((one.mode & known) !== (other.mode & known)) return false;
  if (one.link !== undefined && other.link !== undefined) return one.link === other.link;
  return one.id && other.id ? one.id === other.id : one.stamp === other.stamp && one.size === other.size;
}

// A name need not be UTF-8. Each high byte of one that is not becomes a lone surrogate, so it finds its way back.

/** `latin1` has one character for each byte. */
export function pathFrom(latin1: string): string {
  if (!/[\x80-\xff]/.test(latin1)) return latin1;
  const decoded = latin1.split("/").map((name) => {
    const bytes = Buffer.from(name, "latin1");
    return isUtf8(bytes)
      ? bytes.toString()
      : name.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
  });
  return decoded.join("/");
}

export function bytesOf(path: string): Buffer {
  if (path.isWellFormed()) return Buffer.from(path);
  const parts = path.split(/(\p{Cs})/u);
  return Buffer.concat(parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0)) : Buffer.from(part))));
}

/** Null is a file that is not there. */
export type Difference = { path: string; before: Version | null; after: Version | null };
