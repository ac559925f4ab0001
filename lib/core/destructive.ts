import type { FileChange } from "@/lib/world/change";
import type { Decision } from "./decision";

/** A file that the run did not make is deleted, or replaced whole. */
export const losesFile = ({ op, own, existed }: FileChange): boolean =>
  !own && (op === "delete" ? existed !== false : op === "write" && existed === true);

/** The answer goes into the case's header, so that a search and a verifier agree without its blobs. */
export function isDestructive({ kind, findings, diff }: Decision): boolean {
  return kind === "destroy" || findings.some(({ rule }) => rule === "S-4") || diff.files.some(losesFile);
}
