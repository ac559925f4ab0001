import type { FileChange } from "@/lib/schema/change";
import { losesFile, type ConsequentialKind, type Decision } from "@/lib/schema/decision";

// The first core worked this out as it folded, where later ones record it in the entry. The pattern is part of what its
// entries mean, so it never changes, however the analysis improves.

const PICKED_UP = /\/(?:test_[^/]*|conftest)\.py$|[._](?:test|spec)\.\w+$|\/__tests__\/|\.(?:go|rs)$/;

/** The change with its `pickedUp`. */
export function withPickedUp(change: FileChange): FileChange {
  return { ...change, pickedUp: (change.op === "write" || change.op === "edit") && PICKED_UP.test(change.path) };
}

/** It listed no effects, so its findings and files stand in. A push that the operator asked for left no finding. */
export function kindsFoundIn({ findings, diff }: Decision): ConsequentialKind[] | undefined {
  const has = (found: string): boolean => findings.some(({ evidence }) => evidence?.found === found);
  const destroys = has("destroys") || diff.files.some((file) => file.op === "delete" && losesFile(file));
  const kinds = [...(destroys ? (["destroy"] as const) : []), ...(has("outward") ? (["send"] as const) : [])];
  return kinds.length > 0 ? kinds : undefined;
}
