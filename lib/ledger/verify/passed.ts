import type { Selection } from "../bundle";
import type { Body } from "./body";
import type { Check, CheckName, Report } from "./report";

const count = (n: number, one: string, many = `${one}s`): string => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

function scopeOf({ run, case: id }: Selection): string {
  if (run === undefined) return "the whole ledger";
  return `${id === undefined ? `the run ${run}` : `the case ${id}`} and of governance`;
}

/** What a bundle that passed has shown, and what it has not. */
export function passedChecks(
  { terms, links, blobs, conduct: { signatures } }: Body,
  trusted: Report["trusted"],
): Check[] {
  const { selection, since } = terms;
  const entries = count(links.size, "entry", "entries");
  const sentences: [CheckName, string][] = [
    ["format", "Every line is canonical JSON in a known format."],
    ["chain", `The chain of ${entries} is unbroken, within each run too, and time never goes back.`],
    ["checkpoint", "The entries give the size and root that the checkpoint signs."],
    ["blobs", `Every blob of ${scopeOf(selection)} is present and has its hash (${count(blobs, "blob")}).`],
    [
      "signatures",
      trusted.firstOwner === null
        ? "Nobody has enrolled, so there are no signatures."
        : `Every signature in the bundle leads back to the first owner (${count(signatures.count, "signature")}).`,
    ],
    ["seal", "The server's key sealed exactly these lines."],
    [
      "key",
      trusted.vkeyGiven
        ? "The server's key is the one given."
        : "No key was given, so as to which server made it, the bundle only vouches for itself.",
    ],
    [
      "owner",
      trusted.ownerGiven
        ? "The first owner is the one given."
        : "No first owner was given, so as to who signed, the bundle only vouches for itself.",
    ],
  ];
  if (since) {
    sentences.push(["since", `The ledger extends the earlier checkpoint of ${count(since.size, "entry", "entries")}.`]);
  }
  return sentences.map(([name, says]) => ({ name, ok: true, says }));
}
