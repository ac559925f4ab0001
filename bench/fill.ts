import { createAgentKey, move } from "@/lib/client/signing";
import { constitutionInForce } from "@/lib/policy/constitution";
import type { Action } from "@/lib/schema/action";
import { decide } from "@/lib/gate/decide";
import { randomHex } from "@/lib/base/bytes";
import { canonical } from "@/lib/base/json";
import { leafHash } from "@/lib/log/merkle";
import type { Transaction } from "@/lib/fold/transaction";
import { COLLECT_MS } from "@/lib/base/limits";
import { sign } from "@/lib/authority/signature";
import { project } from "@/lib/fold/project";
import { agents, type AgentRecord } from "@/lib/schema/records/runs";
import { cases } from "@/lib/schema/records/cases";
import { firings, usageOf } from "@/lib/schema/records/governance";
import { Overlay } from "@/lib/base/state";
import { issue } from "@/server/broker/capability";
import type { Context } from "@/server/context";
import { recordCase, spend } from "@/lib/gate/steps";
import { hashAction } from "@/lib/schema/action";
import { openDatabase } from "@/server/database/open";
import { newId } from "@/server/ids";
import { commit } from "@/server/ithz/commit";
import { Draft } from "@/server/ithz/draft";
import { readEvents } from "@/server/ithz/events";
import { readHead } from "@/server/ithz/tree";
import { serve, type ServeOptions } from "@/server/serve";
import { enrolOwner, SETUP_CODE, type Owner } from "./owner";

// A year of an office's work, judged by the real core and stored by the real commit.

const YEAR_MS = 365 * 86_400_000;
const CASES_OF_A_RUN = 10;
const ENTRIES_OF_A_GROUP = 2000;
const ROLES = ["clerk", "archivist", "analyst"];

const PACK = `pack: office
tools:
  look_up: { kind: read, says: "Look up record {id}" }
  update: { kind: write, says: "Update record {id}" }
  purge: { kind: destroy, risk: medium, says: "Purge record {id}" }
roles:
${ROLES.map((role) => `  ${role}: { tools: [look_up, update, purge] }`).join("\n")}
`;

export type Place = { databaseUrl?: string; dataDir: string };

export function optionsAt(place: Place): ServeOptions {
  return { ...place, root: process.cwd(), host: "127.0.0.1", port: 0, pages: false, env: {} };
}

/** Of 100 cases, 3 are destructive and signed, 1 is denied, 24 write and 72 read. */
function actionOf(n: number): Action {
  const tool = n % 100 === 50 ? "export_all" : n % 100 < 3 ? "purge" : n % 4 === 0 ? "update" : "look_up";
  return { tool, args: { id: `R-${n}` } };
}

async function setUp(place: Place, start: number): Promise<{ context: Context; owner: Owner }> {
  const now = (): string => new Date(start).toISOString();
  const { url, context, close } = await serve({ ...optionsAt(place), setupCode: SETUP_CODE, now });
  try {
    const owner = await enrolOwner({ url });
    const { pack, base } = await owner.client.call("previewAmendment", { body: { source: PACK } });
    await move(owner, { type: "amend", pack, base, source: PACK });
    for (const role of ROLES) await createAgentKey(owner, { role });
    return { context, owner };
  } finally {
    await close();
  }
}

async function addRun(tx: Transaction, agent: AgentRecord, first: number, { identity }: Context, owner: Owner) {
  const { role } = agent;
  const run = newId("run");
  const opening = {
    cwd: null,
    roots: [],
    instruction: "Look up, update and purge the records that are due.",
    name: null,
  };
  tx.append({ type: "run.opened", run, role, agent: agent.id, via: "api", blobs: { opening } });
  for (let n = first; n < first + CASES_OF_A_RUN; n++) {
    const action = actionOf(n);
    const { decision, evidence } = decide(constitutionInForce(tx), tx, { action, facts: {}, run, now: tx.now });
    const request = { salt: randomHex(16), requestId: null };
    const made = { id: newId("case"), request, action: hashAction(action, request.salt), redeem: true };
    const record = recordCase(tx, made, { evidence, decision });
    const on = { run, case: record.id };
    if (record.court) throw new Error("The filler holds no hearings.");
    if (record.status === "held") {
      const hashes = { action: record.action, effects: record.decision, evidence: record.evidence, hearing: null };
      const about = { v: 1, ledger: identity.ledger, case: record.id, constitution: record.constitution } as const;
      const signed = await sign({ ...about, ...hashes, type: "approve", attests: decision.conditions }, owner.signer);
      tx.append({ ...on, type: "case.signed", by: owner.id, act: "approve", blobs: { signed } });
      tx.append({ ...on, type: "case.cleared", status: "allowed", expiresAt: tx.after(COLLECT_MS) });
      spend(tx, issue(tx, identity, cases.require(tx, record.id)), decision.diff, action.args);
    } else if (!record.redeemed) continue;
    tx.append({ ...on, type: "capability.completed", blobs: { result: "done" } });
  }
}

/** Fills an empty database with a little over `size` entries, spread over the year up to now. */
export async function fill(place: Place, size: number, onProgress?: (entries: number) => void): Promise<void> {
  const start = Date.now() - YEAR_MS;
  const { context, owner } = await setUp(place, start);
  const database = await openDatabase({ url: place.databaseUrl, dataDir: place.dataDir, migrations: "drizzle" });
  try {
    let head = await readHead(database, { size: 0, root: "" });
    const state = new Overlay();
    for await (const { entry, event } of readEvents(database, 0, head.tip.size)) {
      project(state, event, { ...entry, hash: leafHash(canonical(entry)), blobs: entry.blobs ?? {} });
    }
    const keys = agents.all(state);
    // A run ends within its group, so only the counters need to stay in memory.
    const lasting = [firings, ...ROLES.map(usageOf)].map(({ scope }) => scope);
    for (let runs = 0; head.tip.size < size;) {
      const draft = new Draft(head, state);
      head = draft.head;
      while (draft.appended.length < ENTRIES_OF_A_GROUP && head.tip.size < size) {
        const tx = draft.begin(new Date(start + (YEAR_MS * head.tip.size) / size).toISOString());
        await addRun(tx, keys[runs % keys.length] as AgentRecord, CASES_OF_A_RUN * runs++, context, owner);
        draft.keep(tx);
      }
      if (!(await commit(database, draft))) throw new Error("Something else writes to this database.");
      for (const write of draft.changes.writes()) if (lasting.includes(write[0])) state.set(...write);
      onProgress?.(head.tip.size);
    }
  } finally {
    await database.close();
  }
}
