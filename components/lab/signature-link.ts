import type { OfferedAct } from "@/lib/lab/demo/sandbox";

// A demo's signatures travel in the URL. The statement does not: whoever opens the link works it out, and verifies.

const SIGNATURE = /^(.+)\.([\w-]{43})\.([\w-]{86})$/;

export const signaturesText = (acts: readonly OfferedAct[]): string | undefined =>
  acts.map((act) => [act.case, act.signature.publicKey, act.signature.signature].join(".")).join("*") || undefined;

/** `given` also counts those that are cut off. */
export function signaturesIn(text = ""): { acts: OfferedAct[]; given: number } {
  const parts = [...new Set(text.split("*"))].filter(Boolean);
  const acts = parts.flatMap((part): OfferedAct[] => {
    const [, id, publicKey = "", signature = ""] = SIGNATURE.exec(part) ?? [];
    return id === undefined ? [] : [{ case: id, signature: { kind: "ed25519", publicKey, signature } }];
  });
  return { acts, given: parts.length };
}
