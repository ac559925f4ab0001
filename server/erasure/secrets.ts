import { Redactor, type Call } from "@/lib/analysis/scan/redactor";
import { isDistinctive } from "@/lib/analysis/scan/secrets/shapes";
import { traceSearch } from "@/lib/analysis/scan/secrets/traces";
import { sha256 } from "@/lib/base/hash";
import type { Json } from "@/lib/base/json";
import { keysOf, leavesOf } from "@/lib/base/leaves";
import type { Entry } from "@/lib/log/entry";
import type { Action, Facts } from "@/lib/schema/action";
import { blobWith, partsOf } from "@/lib/schema/call";
import { blobsOf, type PlacedBlob } from "@/lib/schema/erasure";
import type { Trace } from "@/lib/schema/records/memory";
import type { Database } from "../database/database";
import { readValues } from "../ithz/blobs";
import { entriesWithBlobs } from "../ithz/erasures";

// Secrets that were stored before intake knew them for secrets.

const MIN_CORE = 7;

type Values = Partial<Record<string, Json>>;
type Run = { redactor: Redactor; calls: Map<string, Call>; holding: Set<string> };

/** The names of the parts that intake would not store as they are. */
function takeInAgain({ redactor, calls }: Run, entry: Entry, values: Values): string[] {
  const id = typeof entry.case === "string" ? entry.case : "";
  const changes = (name: string, value: Json): boolean => {
    if (name === "evidence") {
      const { action, facts, analysis } = value as unknown as Call & { action: Action; facts: Facts };
      calls.set(id, { action, analysis });
      const sent = { action, facts };
      // Which arguments a pack showed is not recorded, so only a password's name counts there.
      return redactor.proposal(sent, (path) => !/pass|secret/i.test(path.at(-1) ?? "")) !== sent;
    }
    if (name === "result") return redactor.outcome(value, [], calls.get(id))[0] !== value;
    if (name === "opening" || entry.type === "run.instructed") return redactor.instruction(value) !== value;
    if (!["text", "changes", "justification", "account"].includes(name)) return false;
    return redactor.content(value, typeof values.source === "string" ? values.source : "") !== value;
  };
  return Object.entries(values).flatMap(([name, value = null]) => (changes(name, value) ? [name] : []));
}

/** The index keeps a value in lower case, and without the signs around it. */
const coreOf = (value: string): string => value.toLowerCase().replace(/^\W+|\W+$/g, "");

/** Every blob that holds a secret in clear. It reads the whole ledger twice: for the secrets, then for their copies. */
export async function findSecretBlobs(database: Database): Promise<PlacedBlob[]> {
  const runs = new Map<string, Run>();
  for await (const entry of entriesWithBlobs(database, {})) {
    if (entry.run === undefined) continue;
    const run = runs.get(entry.run) ?? { redactor: new Redactor(sha256), calls: new Map(), holding: new Set() };
    runs.set(entry.run, run);
    for (const part of takeInAgain(run, entry, partsOf(await readValues(database, entry.seq))))
      run.holding.add(`${entry.seq}:${blobWith(entry, part)}`);
    if (entry.type === "capability.completed" || entry.type === "capability.failed")
      run.calls.delete(String(entry.case));
  }

  const all = [...runs.values()];
  const sure: Trace[] = all.flatMap(({ redactor }) => redactor.met?.filter((trace) => trace.sure) ?? []);
  const everywhere = traceSearch(sure, sha256);
  const found: PlacedBlob[] = [];
  if (all.every(({ holding }) => holding.size === 0)) return found;
  for await (const entry of entriesWithBlobs(database, {})) {
    const run = runs.get(entry.run ?? "");
    const cores = [...(run?.redactor.values ?? [])].filter(isDistinctive).map(coreOf);
    const values = await readValues(database, entry.seq);
    const holds = (name: string): boolean => {
      if (run?.holding.has(`${entry.seq}:${name}`)) return true;
      const text = [...keysOf(values[name]), ...leavesOf(values[name]).map((leaf) => leaf.text)].join("\n");
      const lower = text.toLowerCase();
      if (cores.some((core) => core.length >= MIN_CORE && lower.includes(core))) return true;
      return everywhere(text).some(({ value }) => isDistinctive(value));
    };
    // With the salt of a case's request, its hash would confirm a guess at the arguments.
    found.push(...blobsOf(entry).filter(({ name }) => holds(name === "request" ? "evidence" : name)));
  }
  return found;
}
