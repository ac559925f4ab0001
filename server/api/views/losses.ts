import type { Someone } from "@/lib/authority/routing";
import { seesAgent } from "@/lib/authority/sight";
import { COPY_MS } from "@/lib/base/limits";
import { shifted } from "@/lib/base/time";
import type { LossView } from "@/lib/client/views/cases";
import { openLosses } from "@/lib/schema/records/changes";
import { runs } from "@/lib/schema/records/runs";
import type { Context } from "../../context";
import { listCasesWithLosses } from "../../ithz/case-lists";
import { casesSeenBy } from "../../ithz/case-sight";
import { readSummary } from "./cases";
import { briefFilesOf, readReports, sumOf } from "./changes";

/** Only this many of the newest cases are looked at, since those that expired unanswered keep their mark. */
const CASES_READ = 300;

/** Of the agents that the reader looks after. Newest first, and an untrusted key's claims last. */
export async function listLosses(
  context: Context,
  reader: Someone,
  limit: number,
): Promise<{ losses: LossView[]; more: boolean }> {
  const { store, database } = context;
  const oldest = shifted(context.now(), -COPY_MS);
  const seen = await store.read((state) => casesSeenBy(state, reader));
  const live = (await listCasesWithLosses(database, seen, CASES_READ)).flatMap((record) => {
    const reports = openLosses(record).filter(({ time }) => time > oldest);
    const latest = reports.at(-1);
    return latest ? [{ record, reports, latest }] : [];
  });
  const ranked = await store.read((state) => {
    // Asked for at once, so that one fetch brings them all.
    runs.requireAll(
      state,
      live.map(({ record }) => record.run),
    );
    return live
      .filter(({ record }) => seesAgent(state, reader, record.agent))
      .map((loss) => ({ ...loss, run: runs.require(state, loss.record.run) }))
      .sort((a, b) => Number(a.run.untrusted) - Number(b.run.untrusted) || b.latest.seq - a.latest.seq);
  });
  const losses: LossView[] = [];
  for (const { record, reports, latest, run } of ranked.slice(0, limit)) {
    losses.push({
      case: await readSummary(context, record),
      time: latest.time,
      workspace: run.cwd,
      count: sumOf(reports, "losses"),
      files: briefFilesOf(await readReports(store, reports), run.cwd).filter(({ loss }) => loss),
    });
  }
  return { losses, more: ranked.length > limit };
}
