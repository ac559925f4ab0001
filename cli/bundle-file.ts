import { createReadStream } from "node:fs";
import { messageOf } from "@/lib/errors";
import { parseVerifierKey } from "@/lib/ledger/checkpoint";
import type { VerifyOptions } from "@/lib/ledger/verify";
import { readCheckpoint } from "./checkpoint-file";
import { UsageError } from "./command";
import { fileError } from "./files";

export type TrustOptions = { key?: string; owner?: string; since?: string };

export async function readTrust({ key, owner, since }: TrustOptions): Promise<VerifyOptions> {
  try {
    if (key !== undefined) parseVerifierKey(key);
  } catch (error) {
    throw new UsageError(`--key cannot be read. ${messageOf(error)}`);
  }
  return { vkey: key, owner, since: since === undefined ? undefined : await readCheckpoint(since) };
}

export async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}
