import type { AskedView } from "@/lib/client/views/runs";
import type { Entry } from "@/lib/log/entry";
import { runs } from "@/lib/schema/records/runs";
import type { Context } from "../../context";
import { listEntries, listRunEntries } from "../../ithz/entries";
import { readingOf } from "./steps";

// What a run was asked to do, in the words that it was given.

const EXCERPT = 2000;

async function askedIn({ store, database }: Context, run: string, entry?: Entry): Promise<AskedView | undefined> {
  const text = entry && (await readingOf(database, entry))?.text.trim();
  if (!entry || !text) return undefined;
  const { untrusted } = await store.read((state) => runs.require(state, run));
  return { seq: entry.seq, text: text.slice(0, EXCERPT).toWellFormed(), length: text.length, trusted: !untrusted };
}

/** The first instruction. A hook opens its run before the operator has said anything. */
export async function taskOf(context: Context, run: string): Promise<AskedView | undefined> {
  for (const type of ["run.opened", "run.instructed"]) {
    const [entry] = await listRunEntries(context.database, { run, type, after: -1, limit: 1 });
    const asked = await askedIn(context, run, entry);
    if (asked) return asked;
  }
  return undefined;
}

/** The task, and the latest instruction before an entry if that is another. */
export async function askedBefore(context: Context, run: string, below: number): Promise<AskedView[]> {
  const task = await taskOf(context, run);
  if (!task || task.seq > below) return [];
  const [found] = await listEntries(context.database, { run, type: "run.instructed", below, limit: 1 });
  const latest = found?.entry.seq === task.seq ? undefined : await askedIn(context, run, found?.entry);
  return latest ? [task, latest] : [task];
}
