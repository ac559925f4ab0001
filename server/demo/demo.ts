import { existsSync } from "node:fs";
import { mkdtemp, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AGENT_KEY_PREFIX, agentIdOf } from "@/lib/authority/keys";
import { isRefusal, Refusal } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/hash";
import type { StateReader } from "@/lib/base/state";
import { Client } from "@/lib/client/client";
import type { RouteAnswer } from "@/lib/client/routes/table";
import { constitutionInForce } from "@/lib/policy/constitution";
import { openCases } from "@/lib/schema/records/cases";
import { agents, DEMO_ROLE, type AgentRecord } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import type { Api } from "../http/exchange";
import { fetchApi } from "../http/web-mount";
import { logError } from "../log";
import { revokeAgent } from "../people/agents";
import { finishScript, runScript } from "./script";

type Demo = RouteAnswer<"startDemo">;

/** By ledger and person: the demos that have no held case yet to be found by. */
const starting = new Map<string, Promise<Demo>>();

/** A person has one demo at a time. While it waits, asking again gives the same answer. */
export function startDemo(context: Context, api: Api, by: string): Promise<Demo> {
  const whose = `${context.identity.ledger} ${by}`;
  const demo = starting.get(whose) ?? start(context, api, by).finally(() => starting.delete(whose));
  starting.set(whose, demo);
  return demo;
}

/** Lends the demo agent a key for one scratch folder, and takes it back when its held case has ended. */
async function start(context: Context, api: Api, by: string): Promise<Demo> {
  const { store } = context;
  if (!(await store.read(constitutionInForce)).roles.has(DEMO_ROLE)) {
    throw new Refusal("conflict", `The demo needs the role "${DEMO_ROLE}". Run: countersign apply filesystem`);
  }
  const waiting = (await store.read(lent)).find(({ agent, demo }) => agent.owner === by && demo)?.demo;
  if (waiting) return waiting;

  const folder = await realpath(await mkdtemp(join(tmpdir(), "countersign-demo-")));
  const hash = sha256(keyFor(context, folder));
  const agent = agentIdOf(hash);
  await store.write((tx) =>
    tx.append({ type: "agent.lent", agent, by, role: DEMO_ROLE, hash, blobs: { workspace: folder } }),
  );
  const script = await runScript(clientFor(context, api, folder), folder).catch(async (error: unknown) => {
    await revokeAgent(context, by, agent);
    throw error;
  });
  const demo = { ...script, folder };
  finish(context, api, { id: agent, owner: by }, demo);
  return demo;
}

/** At a node's start: takes up each demo that still waits, and revokes the key of each that cannot go on. */
export async function resumeDemos(context: Context, api: Api): Promise<void> {
  for (const { agent, demo } of await context.store.read(lent)) {
    if (demo && existsSync(demo.folder) && sha256(keyFor(context, demo.folder)) === agent.hash)
      finish(context, api, agent, demo);
    else await revokeAgent(context, agent.owner, agent.id);
  }
}

/** The demo keys that are live, each with its demo if a case is still open. */
function lent(state: StateReader): { agent: AgentRecord; demo?: Demo }[] {
  const live = agents.all(state).filter(({ demo, revoked }) => demo && !revoked);
  return live.map((agent) => {
    const open = openCases.all(state).find((one) => one.agent === agent.id && one.wasHeld);
    return { agent, demo: open && { run: open.run, held: open.id, folder: agent.workspace ?? "" } };
  });
}

function finish(context: Context, api: Api, { id, owner }: Pick<AgentRecord, "id" | "owner">, demo: Demo): void {
  finishScript(clientFor(context, api, demo.folder), demo.folder, demo.held)
    .finally(() => (context.closing.aborted ? undefined : revokeAgent(context, owner, id)))
    .catch((error: unknown) => {
      if (!isRefusal(error)) logError("the demo", error);
    });
}

/** It follows from the server's own key, so it outlasts a restart and is stored nowhere. */
const keyFor = ({ identity }: Context, folder: string): string =>
  AGENT_KEY_PREFIX + identity.key.mac(`countersign demo\n${folder}`);

function clientFor(context: Context, api: Api, folder: string): Client {
  const send = async (url: string, init: RequestInit): Promise<Response> => {
    context.closing.throwIfAborted();
    return fetchApi(api, new Request(url, init));
  };
  return new Client({ url: context.publicUrl, token: keyFor(context, folder), fetch: send });
}
