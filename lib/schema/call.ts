import { sha256 } from "@/lib/base/hash";
import { isJsonObject, type JsonObject } from "@/lib/base/json";
import type { Blob, Entry } from "@/lib/log/entry";
import { sharedIn, type Diff, type WorldChange } from "./change";
import type { Decision } from "./decision";
import type { Evidence } from "./evidence";

// A call that is allowed and redeemed at once is one entry, and all its parts are in one blob.

export const CALL = "call";

const PARTS = ["justification", "account", "written", "traces"] as const;
/** A decision mostly repeats these from the analysis, which then leaves them out. */
const REPEATED = ["effects", "targets"] as const;

/** Takes a `case.decided`, or whatever holds its fields. */
export const isRedemption = ({ type, redeemed }: { type: string; redeemed?: unknown }): boolean =>
  type === "capability.redeemed" || (type === "case.decided" && redeemed === true);

/** The name of the blob in which an entry keeps one of its parts. */
export const blobWith = ({ blobs }: Pick<Entry, "blobs">, part: string): string => (blobs?.[CALL] ? CALL : part);

/** The value of a call's blob. */
export function packed(parts: { evidence: Evidence; decision: Decision }): object {
  const { evidence, decision } = parts;
  if (!evidence.analysis) return parts;
  const analysis: Partial<typeof evidence.analysis> = { ...evidence.analysis };
  for (const field of REPEATED) if (isSameList(analysis[field], decision[field])) analysis[field] = undefined;
  return { ...parts, evidence: { ...evidence, analysis } };
}

const isSameList = (one: readonly unknown[] = [], other: readonly unknown[] | undefined): boolean =>
  one.length === other?.length && one.every((item, index) => item === other[index]);

/**
 * The reverse. It takes no shape on trust: a part that every call has is null where it is missing,
 * so that it cannot pass for one that was erased or left out of a bundle.
 */
export function partsOf<T>(values: Record<string, T>): Record<string, T> {
  if (values[CALL] === undefined) return values;
  const call = objectIn(values[CALL]);
  const { evidence = null, decision = null, request = null } = call;
  const parts: JsonObject = { evidence, decision, request };
  for (const name of PARTS) if (call[name] !== undefined) parts[name] = call[name];
  if (isJsonObject(evidence) && isJsonObject(evidence.analysis)) {
    // A copy by spreading is slow to take new fields.
    const analysis = { effects: null, targets: null, ...evidence.analysis } as JsonObject;
    for (const field of REPEATED) analysis[field] ??= objectIn(decision)[field] ?? null;
    parts.evidence = { ...evidence, analysis };
  }
  return parts as Record<string, T>;
}

const objectIn = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});

/**
 * What a call changes in a shared world, if anything. Its header holds the hash of this, so that an erasure must keep
 * it as it was. The request's own salt must go with the call, and so only a hash of it salts this.
 */
export function sharedBy({ diff }: Pick<Decision, "diff">, requestSalt: string): Blob<WorldChange[]> | undefined {
  const value = sharedIn(diff.world);
  return value.length > 0 ? { salt: sha256(`shared\n${requestSalt}`).slice(0, 32), value } : undefined;
}

/** What a redemption commits of a decision's diff, if anything. Old ledgers are folded by it, so it cannot change. */
export function committedOf(judged: Diff): Diff | undefined {
  const files = judged.files
    .filter(({ op, remote, followed }) => op !== "read" || remote || followed)
    .map((file) => ({ ...file, before: undefined }));
  return files.length + judged.world.length > 0 || judged.terminals ? { ...judged, files } : undefined;
}
