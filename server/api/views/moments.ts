import type { Insight } from "@/lib/authority/sight";
import { changesShown, undoShown } from "@/lib/authority/withhold";
import type { Moment } from "@/lib/client/routes/history";
import { clip } from "@/lib/base/text";
import type { Entry } from "@/lib/log/entry";
import { CALL, committedOf, isRedemption } from "@/lib/schema/call";
import type { Diff, WorldChange } from "@/lib/schema/change";
import type { Event } from "@/lib/schema/event";
import type { Context } from "../../context";
import { readEvent } from "../../ithz/events";
import { listsBefore } from "./lists";

/** A file's whole text is on its case. */
const FILE_EXCERPT = 2000;

function diffOf(event: Event): Partial<Diff> | undefined {
  if (event.type === "case.decided") return committedOf(event.blobs.decision.diff);
  const { diff, learned, undo } = (event as { blobs: { diff?: Diff; learned?: WorldChange[]; undo?: WorldChange[] } })
    .blobs;
  return diff ?? { world: learned ?? undo };
}

export async function momentsOf(context: Context, insight: Insight, entries: readonly Entry[]): Promise<Moment[]> {
  const moments: Moment[] = [];
  for (const entry of entries.filter(({ blobs }) => blobs?.[CALL] ?? blobs?.diff ?? blobs?.learned ?? blobs?.undo)) {
    const { world = [], files = [] } = diffOf((await readEvent(context.database, entry)).event) ?? {};
    if (world.length + files.length === 0) continue;
    const seen = world.filter((change) => insight[change.in]);
    moments.push({
      case: isRedemption(entry) ? entry.case : undefined,
      seq: entry.seq,
      lists: entry.case === undefined ? undefined : await listsBefore(context, entry.case, seen),
      diff: {
        world: (entry.blobs?.undo ? undoShown : changesShown)(world, insight),
        files: files.map((file) => ({ ...file, after: file.after && clip(file.after, FILE_EXCERPT) })),
      },
    });
  }
  return moments;
}
