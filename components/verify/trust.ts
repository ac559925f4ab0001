import { messageOf } from "@/lib/base/errors";
import { parseVerifierKey } from "@/lib/log/checkpoint";
import { isHash } from "@/lib/log/merkle";
import type { Trust } from "./job";

/** A slip in pasting is refused here, so that it is not reported as a fault of the bundle. */
export function readTrust(field: (name: "vkey" | "owner" | "since") => string): Trust {
  const vkey = field("vkey") || undefined;
  const owner = field("owner").toLowerCase() || undefined;
  // Copying from a terminal or a mail pads lines.
  const since = field("since").replace(/[^\S\n]*\n[^\S\n]*/g, "\n") || undefined;
  try {
    if (vkey !== undefined) parseVerifierKey(vkey);
  } catch (error) {
    throw new Error(`The server’s key cannot be read. ${messageOf(error)}`, { cause: error });
  }
  if (owner !== undefined && !isHash(owner)) throw new Error("A first owner’s fingerprint is 64 hex digits.");
  if (since !== undefined && !/^\S+\n\d+\n\S+\n\n— /.test(since)) {
    throw new Error("A checkpoint is a name, a size and a root, then a blank line and a signature that starts with —.");
  }
  return { vkey, owner, since };
}
