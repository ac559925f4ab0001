import type { FileChange } from "@/lib/schema/change";
import { mayAct } from "../programs/other-languages";
import { declaredIn } from "./manifests";

const PICKED_UP = /\/(?:test_[^/]*|conftest)\.py$|[._](?:test|spec)\.\w+$|\/__tests__\/|\.(?:go|rs)$/;

/** What a later test, build or install will act on unnamed. `earlier` is as for `declaredIn`. */
export function pendingIn(change: FileChange, earlier?: string): Pick<FileChange, "declares" | "pickedUp" | "acts"> {
  const { op, path, after, added } = change;
  const declares = declaredIn(change, earlier);
  const isCode = (op === "write" || op === "edit") && PICKED_UP.test(path);
  const acts = isCode && mayAct(after ?? added ?? "");
  return { declares, pickedUp: isCode || declares !== undefined || undefined, acts: acts || undefined };
}
