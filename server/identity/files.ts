import { link, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { randomHex } from "@/lib/encoding/bytes";
import { Refusal } from "@/lib/errors";

// Files are written aside and then moved, so that a crash leaves the old one or the new one, never half.

const hasCode = (error: unknown, code: string): boolean => (error as NodeJS.ErrnoException).code === code;

export async function readIfThere(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch((error: unknown) => {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  });
}

async function draft(path: string, text: string): Promise<string> {
  const aside = `${path}.${randomHex(4)}.tmp`;
  try {
    await writeFile(aside, text, { mode: 0o600, flush: true });
    return aside;
  } catch (error) {
    await rm(aside, { force: true });
    if (!hasCode(error, "ENOSPC") && !hasCode(error, "EDQUOT")) throw error;
    throw new Refusal("unavailable", `The data folder's disk is full, so ${basename(path)} cannot be written.`);
  }
}

export async function replace(path: string, text: string): Promise<void> {
  await rename(await draft(path, text), path);
}

export async function createOnce(path: string, text: string): Promise<void> {
  const aside = await draft(path, text);
  try {
    await link(aside, path);
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  } finally {
    await rm(aside);
  }
}
