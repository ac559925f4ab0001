import type { Moment } from "@/lib/client/routes/history";
import { clip } from "@/lib/base/text";
import type { Entry } from "@/lib/log/entry";
import type { Diff, WorldChange } from "@/lib/schema/change";
import type { Context } from "../../context";
import { readRemains } from "../../ithz/blobs";
import { listsBefore } from "./lists";

/** A file's whole text is on its case. */
const FILE_EXCERPT = 2000;

export async function momentsOf(context: Context, entries: readonly Entry[]): Promise<Moment[]> {
  const moments: Moment[] = [];
  for (const entry of entries.filter(({ blobs }) => blobs?.diff ?? blobs?.learned ?? blobs?.undo)) {
    const { diff, learned, undo } = (await readRemains(context.database, entry)).blobs;
    if (!diff && !learned && !undo) continue;
    const { world, files } = (diff?.value ?? { world: (learned ?? undo)?.value as WorldChange[], files: [] }) as Diff;
    moments.push({
      case: diff && entry.case,
      seq: entry.seq,
      lists: entry.case === undefined ? undefined : await listsBefore(context, entry.case, world),
      diff: { world, files: files.map((file) => ({ ...file, after: file.after && clip(file.after, FILE_EXCERPT) })) },
    });
  }
  return moments;
}
