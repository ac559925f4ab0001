import { z } from "zod";
import { hashSchema, timeSchema } from "@/lib/base/schemas";
import { isHandover, openCheckpoint } from "./checkpoint";
import { verifyConsistency } from "./proof";

/** A checkpoint as someone outside the server saw it, with the key that signed it. */
export const sightingSchema = z.object({
  note: z.string(),
  vkey: z.string(),
  size: z.int(),
  root: hashSchema,
  time: timeSchema,
});
type Sighting = z.infer<typeof sightingSchema>;

export const alarmSchema = z.object({
  kind: z.enum(["fork", "shrunk", "key"]),
  earlier: sightingSchema,
  later: sightingSchema,
  /** For a fork: what the server offered as proof that there is none. */
  proof: z.array(z.string()).optional(),
});
export type Alarm = z.infer<typeof alarmSchema>;

/** `retired` is oldest first, and each `handover` is that key's signature over the next. */
type ServerKeyList = { vkey: string; retired: { vkey: string; handover: string }[] };

const inOrder = ({ vkey, retired }: ServerKeyList): string[] => [...retired.map((key) => key.vkey), vkey];

/** Throws unless one of the keys signed the note. It may be a retired one, if a rotation fell between two reads. */
export function sight(note: string, keys: ServerKeyList, time: string): Sighting {
  for (const vkey of inOrder(keys).reverse()) {
    try {
      const { size, root } = openCheckpoint(note, vkey);
      return { note, vkey, size, root, time };
    } catch {
      // An earlier key may have signed it.
    }
  }
  throw new Error("The server’s checkpoint is not signed by any of its keys.");
}

function isHandedOver(from: string, to: string, keys: ServerKeyList): boolean {
  const all = inOrder(keys);
  const [start, end] = [all.indexOf(from), all.indexOf(to)];
  if (start < 0 || end < start) return false;
  const steps = keys.retired.slice(start, end);
  return steps.every(({ vkey, handover }, step) => isHandover(vkey, all[start + step + 1] ?? "", handover));
}

/** Null if the later checkpoint continues the earlier one. If `prove` throws, nothing is known, and so does this. */
export async function compareSightings(
  earlier: Sighting,
  later: Sighting,
  keys: ServerKeyList,
  prove: (from: number, to: number) => Promise<string[]>,
): Promise<Alarm | null> {
  if (!isHandedOver(earlier.vkey, later.vkey, keys)) return { kind: "key", earlier, later };
  if (later.size < earlier.size) return { kind: "shrunk", earlier, later };
  const proof = later.size === earlier.size ? [] : await prove(earlier.size, later.size);
  const claim = { size1: earlier.size, root1: earlier.root, size2: later.size, root2: later.root, proof };
  return verifyConsistency(claim) ? null : { kind: "fork", earlier, later, proof };
}
