import type { StateReader } from "@/lib/base/state";
import { clip, visible } from "@/lib/base/text";
import type { Entry } from "@/lib/log/entry";
import { leafHash } from "@/lib/log/merkle";
import { isRedemption } from "@/lib/schema/call";
import { ERASED } from "@/lib/schema/erasure";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { halts, type HaltRecord } from "@/lib/schema/records/governance";
import { people, type PersonRecord } from "@/lib/schema/records/people";
import { agents, projectOf, runs, type AgentRecord, type RunRecord } from "@/lib/schema/records/runs";
import { stateNameIn } from "@/lib/schema/case-state";
import type { Context } from "../../context";
import { readSpan, type Span } from "../../ithz/entries";
import { redactorOf } from "../../redact";

type Text = string | null;

/** One entry, flat, as docs/operations.md#the-records gives it. What does not apply to an entry is null. */
export type StreamRecord = {
  ledger: string;
  seq: number;
  hash: string;
  prev: Text;
  time: string;
  type: string;
  status: Text;
  redeemed: boolean;
  act: Text;
  case: Text;
  run: Text;
  owner: Text;
  ownerName: Text;
  agent: Text;
  agentLabel: Text;
  project: Text;
  role: Text;
  tool: Text;
  risk: Text;
  rules: string[];
  enforced: boolean | null;
  waivers: string[];
  halt: Text;
  by: Text;
  byName: Text;
  says: Text;
  reason: Text;
  erased: boolean;
  url: string;
};

const TEXT_LENGTH = 500;
const ENDED_FOR_A_REASON = ["case.closed", "capability.revoked"];

const word = (value: unknown): Text => (typeof value === "string" ? value : null);

/** Read from the projections as they are now, which hold nothing that was erased. */
export async function readRecords(context: Context, span: Span): Promise<StreamRecord[]> {
  const rows = (await readSpan(context.database, span)).map(({ body }) => ({
    entry: JSON.parse(body) as Entry,
    hash: leafHash(body),
  }));
  if (rows.length !== span.end - span.start) throw new Error(`An entry after ${span.start - 1} is missing.`);
  const shown = textShower(context);
  // Records are only asked for and never required, so that one query fetches each level for the whole batch.
  const subjects = await context.store.read((state) => rows.map((row) => ({ ...row, ...subjectOf(state, row.entry) })));
  return subjects.map(({ entry, hash, record, run, agent, owner, halt, by }) => ({
    ledger: context.identity.ledger,
    seq: entry.seq,
    hash,
    prev: entry.prev,
    time: entry.time,
    type: entry.type,
    status: statusOf(entry, record),
    redeemed: isRedemption(entry),
    act: word(entry.act),
    case: entry.case ?? null,
    run: entry.run ?? null,
    owner: owner?.id ?? null,
    ownerName: shown(owner?.name),
    agent: agent?.id ?? null,
    agentLabel: shown(agent?.label),
    project: shown(run && projectOf(run.cwd)),
    role: shown(entry.role ?? run?.role),
    tool: shown(entry.tool ?? record?.tool),
    risk: record?.risk ?? null,
    rules: (entry.rules as string[] | undefined) ?? record?.rules ?? [],
    enforced: record?.enforced ?? null,
    waivers: (entry.waivers as string[] | undefined) ?? [],
    halt: halt?.id ?? null,
    by: entry.by ?? null,
    byName: shown(by?.name),
    says: shown(record?.says),
    reason: shown(halt ? halt.reason : reasonOf(entry, record)),
    erased: Boolean(record?.erased ?? run?.erased) || halt?.reason === ERASED,
    url: `${context.publicUrl}/${record ? `cases/${record.id}` : run ? `runs/${run.id}` : "ledger"}`,
  }));
}

type Subject = {
  record?: CaseRecord;
  run?: RunRecord;
  agent?: AgentRecord;
  owner?: PersonRecord;
  halt?: HaltRecord;
  by?: PersonRecord;
};

function subjectOf(state: StateReader, entry: Entry): Subject {
  const find = <T>(table: { get(state: StateReader, key: string): T }, key: unknown): T | undefined =>
    typeof key === "string" ? table.get(state, key) : undefined;
  const run = find(runs, entry.run);
  const agent = find(agents, entry.agent ?? run?.agent);
  return {
    record: find(cases, entry.case),
    run,
    agent,
    owner: find(people, agent?.owner),
    halt: find(halts, entry.halt),
    by: find(people, entry.by),
  };
}

/** What this entry made of its case, whatever has happened to the case since. */
function statusOf({ type, status, act }: Entry, record: CaseRecord | undefined): Text {
  if (record && ENDED_FOR_A_REASON.includes(type)) return stateNameIn(record);
  if (type === "case.signed") return act === "approve" ? "approved" : "rejected";
  return type.startsWith("capability.") ? type.slice("capability.".length) : (status ?? null);
}

function reasonOf({ type }: Entry, record: CaseRecord | undefined): Text | undefined {
  if (type === "case.decided") return record?.because;
  return ENDED_FOR_A_REASON.includes(type) ? record?.closed?.reason : null;
}

/** Masks again, since an earlier version knew fewer secrets. The result is one line with nothing hidden in it. */
function textShower(context: Context): (text: Text | undefined) => Text {
  const known = new Map<string, string>();
  return (text) => {
    if (!text || text === ERASED) return null;
    const shown =
      known.get(text) ?? clip(visible(redactorOf(context).instruction(text)).replaceAll("\n", "↵"), TEXT_LENGTH);
    known.set(text, shown);
    return shown;
  };
}
