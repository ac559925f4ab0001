import { Client } from "@/lib/client/client";
import { createAgentKey, enrol, move } from "@/lib/client/signing";
import { constitutionInForce } from "@/lib/constitution/in-force";
import type { Action } from "@/lib/core/action";
import { decide } from "@/lib/core/decide";
import { randomHex } from "@/lib/encoding/bytes";
import { Transaction } from "@/lib/ledger/transaction";
import { COLLECT_MS } from "@/lib/limits";
import { keyPairFromSeed } from "@/lib/people/ed25519";
import { sign } from "@/lib/people/signature";
import { project } from "@/lib/state/project/project";
import { agents, cases, firings, usageOf, type AgentRecord } from "@/lib/state/records";
import { Overlay } from "@/lib/state/state";
import { leafHash } from "@/lib/ledger/merkle";
import { canonical } from "@/lib/encoding/json";
import { issue } from "@/server/broker/capability";
import { spend } from "@/server/broker/redeem";
import type { Context } from "@/server/context";
import { recordCase } from "@/server/core/propose";
import { openDatabase } from "@/server/database/open";
import { newId } from "@/server/ids";
import { commit, type Group } from "@/server/ithz/commit";
import { readEvents } from "@/server/ithz/history";
import { readHead } from "@/server/ithz/tree";
import { serve, type ServeOptions } from "@/server/serve";

// A year of an office's work, judged by the real core and stored by the real commit.

export const OWNER = keyPairFromSeed(new Uint8Array(32).fill(7));
export const YEAR_MS = 365 * 86_400_000;
const CASES_OF_A_RUN = 10;
const ENTRIES_OF_A_GROUP = 2000;
const SETUP_CODE = "a setup code for the bench";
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

async function setUp(place: Place, start: number): Promise<{ context: Context; owner: string }> {
  const now = (): string => new Date(start).toISOString();
  const { url, context, close } = await serve({ ...optionsAt(place), setupCode: SETUP_CODE, now });
  try {
    const session = await enrol(new Client({ url }), {
      code: SETUP_CODE,
      name: "Bench",
      key: OWNER.key,
      label: "bench",
    });
    const by = { client: new Client({ url, token: session.token }), signer: OWNER.signer };
    const { pack, base } = await by.client.call("previewAmendment", { body: { source: PACK } });
    await move(by, { type: "amend", pack, base, source: PACK });
    for (const role of ROLES) await createAgentKey(by, { role });
    return { context, owner: session.person.id };
  } finally {
    await close();
  }
}

async function addRun(tx: Transaction, agent: AgentRecord, first: number, { identity }: Context, owner: string) {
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
    const record = recordCase(tx, { id: newId("case"), role, request, action }, evidence, decision);
    const on = { run, case: record.id };
    if (record.court) throw new Error("The filler holds no hearings.");
    if (record.status === "held") {
      const hashes = { action: record.action, effects: record.decision, evidence: record.evidence, hearing: null };
      const about = { v: 1, ledger: identity.ledger, case: record.id, constitution: record.constitution } as const;
      const signed = await sign({ ...about, ...hashes, type: "approve", attests: decision.conditions }, OWNER.signer);
      tx.append({ ...on, type: "case.signed", by: owner, act: "approve", blobs: { signed } });
      tx.append({ ...on, type: "case.cleared", status: "allowed", expiresAt: tx.after(COLLECT_MS) });
    } else if (record.status !== "allowed") continue;
    spend(tx, issue(tx, identity, cases.require(tx, record.id)), decision.diff, action.args);
    tx.append({ ...on, type: "capability.completed", blobs: { result: "done" } });
  }
}

/** Fills an empty database with a little over `size` entries, spread over the year up to now. */
export async function fill(place: Place, size: number, onProgress?: (entries: number) => void): Promise<void> {
  const start = Date.now() - YEAR_MS;
  const { context, owner } = await setUp(place, start);
  const database = await openDatabase({ url: place.databaseUrl, dataDir: place.dataDir, migrations: "drizzle" });
  try {
    const head = await readHead(database, { size: 0, root: "" });
    const state = new Overlay();
    for await (const { entry, event } of readEvents(database, 0, head.tip.size)) {
      project(state, event, { ...entry, hash: leafHash(canonical(entry)), blobs: entry.blobs ?? {} });
    }
    const keys = agents.all(state);
    // A run ends within its group, so only the counters need to stay in memory.
    const lasting = [firings, ...ROLES.map(usageOf)].map(({ scope }) => scope);
    for (let runs = 0; head.tip.size < size;) {
      const group: Group = { base: head.tip, appended: [], nodes: [], changes: new Overlay(state) };
      while (group.appended.length < ENTRIES_OF_A_GROUP && head.tip.size < size) {
        const tx = new Transaction(
          group.changes,
          head.tip,
          new Date(start + (YEAR_MS * head.tip.size) / size).toISOString(),
        );
        await addRun(tx, keys[runs % keys.length] as AgentRecord, CASES_OF_A_RUN * runs++, context, owner);
        tx.changes.writeTo(group.changes);
        for (const item of tx.appended) {
          group.appended.push(item);
          group.nodes.push(head.frontier.append(item.hash).join(""));
        }
        head.tip = tx.tip;
      }
      if (!(await commit(database, group))) throw new Error("Something else writes to this database.");
      for (const write of group.changes.writes()) if (lasting.includes(write[0])) state.set(...write);
      onProgress?.(head.tip.size);
    }
  } finally {
    await database.close();
  }
}
