import { z } from "zod";
import { messageOf } from "@/lib/base/errors";
import type { Json } from "@/lib/base/json";
import { clip, visible } from "@/lib/base/text";
import type { Entry } from "@/lib/log/entry";
import type { Selection } from "@/lib/log/selection";

export type VerifyOptions = {
  /** The server's verifier key, known from elsewhere. */
  vkey?: string;
  /** The first owner's fingerprint, known from elsewhere. */
  owner?: string;
  /** The text of a checkpoint that was kept earlier. */
  since?: string;
  /**
   * Where `since` is one checkpoint that the caller has verified itself, and may be the newer of the two. `prove` gets a
   * consistency proof, or nothing if nobody can be asked.
   */
  kept?: {
    size: number;
    root: string;
    origin: string;
    prove: (from: number, to: number) => Promise<string[] | undefined>;
  };
  /** Leaves out what the entries say, and whether lines are canonical. `onEntry` then hears nothing. */
  linksOnly?: boolean;
  /** Hears of each entry that has passed so far. Only the report says whether the whole bundle did. */
  onEntry?: (verified: Verified) => void;
  /** Hears of each approval that no longer counted when its case was cleared or, if it is still open, at the end. */
  onVoid?: (approval: { case: string; seq: number; why: string }) => void;
  onProgress?: (progress: { entries: number; total: number }) => void;
};

export type CheckName =
  | "format"
  | "chain"
  | "checkpoint"
  | "blobs"
  | "completeness"
  | "signatures"
  | "decisions"
  | "procedure"
  | "seal"
  | "key"
  | "owner"
  | "since";
export type Check = {
  name: CheckName;
  ok: boolean;
  says: string;
  /** For a check that found no fault, and could not show all that it is about for the selection. */
  proven?: false;
  /** What it left unchecked in cases that were not selected, of which the bundle has only headers. */
  outside?: string;
};

/** Cases that are listed apart: they are no fault, and an auditor must not take them for ordinary ones. */
export type Apart = {
  kind: "observed" | "hmac-waiver" | "other-core" | "other-analyser" | "unconfirmed" | "erased";
  says: string;
  count: number;
  /** The first thousand. */
  cases: string[];
};

export type Report = {
  ok: boolean;
  /** After a failure, only the check that failed: the others were not carried to the end. */
  checks: Check[];
  /** The first fault. Lines count from 1 and entries from 0. */
  failure?: { line: number; seq?: number; message: string };
  apart: Apart[];
  /** How many were verified. */
  entries: number;
  blobs: number;
  signatures: number;
  /** How many entries the bundle leaves out, and stands for by hashes. */
  skipped: number;
  /** Null if the first line could not be read. */
  selection: Selection | null;
  /** `vkey` is the key given, which may be a retired one, or else the bundle's own. */
  trusted: { vkey: string | null; vkeyGiven: boolean; firstOwner: string | null; ownerGiven: boolean };
};

const MAX_MESSAGE_CHARS = 500;

/** Something wrong with a bundle. The message may quote the bundle, so it is made safe to print on one line. */
export class Fault extends Error {
  constructor(
    readonly check: CheckName,
    message: string,
    /** Where it is, if not in the line being read. */
    readonly at?: { line: number; seq: number },
  ) {
    super(visible(clip(message, MAX_MESSAGE_CHARS)).replaceAll("\n", " "));
  }
}

export const procedureFault = (message: string): Fault => new Fault("procedure", message);

/** Turns whatever `read` throws into a fault of this check. */
export function orFault<T>(check: CheckName, lead: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Fault(check, `${lead} ${messageOf(error)}`);
  }
}

const compiled = new WeakMap<z.ZodType, z.ZodType>();

/** A compiled schema checks a value without copying it. The pages' policy forbids compiling. */
function fits(schema: z.ZodType, value: unknown): boolean {
  let quick = compiled.get(schema);
  if (!quick) compiled.set(schema, (quick = z.util.allowsEval.value ? z.compile(schema) : schema));
  return z.validate(quick, value);
}

/** Returns the value itself and not zod's copy, so that what is used is what was hashed. */
export function shaped<T>(schema: z.ZodType<T>, value: unknown, check: CheckName, what: string): T {
  const issue = fits(schema, value) ? undefined : schema.safeParse(value).error?.issues[0];
  if (!issue) return value as T;
  const place = issue.path.length > 0 ? ` at ${issue.path.join(".")}` : "";
  // What a later version adds is a field, or a value of an enumeration.
  const mayBeNewer = ["unrecognized_keys", "invalid_value", "invalid_union"].includes(issue.code);
  const advice = mayBeNewer ? " If a newer version of Countersign wrote it, verify with that version." : "";
  throw new Fault(check, `${what} is not in a form that this verifier knows${place}: ${issue.message}.${advice}`);
}

export function refuseNewer(version: unknown, known: number, what: string): void {
  if (typeof version !== "number" || version <= known) return;
  throw new Fault("format", `${what} has format ${version}, and this verifier reads ${known}. Upgrade Countersign.`);
}

/** An entry whose links and hashes have been checked, with the values of those blobs that the bundle carries. */
export type Verified = {
  entry: Entry;
  hash: string;
  blobs: Record<string, Json>;
  /** Blobs that the selection calls for, and that were erased. */
  erased: string[];
  /** Whether the selection calls for its blobs. */
  isSelected: boolean;
  /** False where the bundle may lack earlier entries of its case or run: once it has skipped any, outside the selection. */
  whole: boolean;
};
