import { randomBytes } from "node:crypto";
import path from "node:path";
import { Client } from "@/lib/client/client";
import { createAgentKey, enrol, invite, move, signCase, type Signatory } from "@/lib/client/signing";
import type { JsonObject } from "@/lib/base/json";
import { keyPairFromSeed } from "@/lib/authority/keys";
import type { PersonKind } from "@/lib/schema/person";
import { serve } from "@/server/serve";
import { embeddedEngine, postgresEngine, type Engine } from "./databases";

export const root = path.resolve(import.meta.dirname, "..");
export const SETUP_CODE = "a setup code for tests";

/** PostgreSQL starts a database far sooner, so tests that are not about the database prefer it. */
export const quickestEngine = postgresEngine.skip ? embeddedEngine : postgresEngine;

export type Person = Awaited<ReturnType<typeof enrolPerson>>;
export type Agent = Awaited<ReturnType<typeof openAgent>>;
export type Deployment = Awaited<ReturnType<typeof startDeployment>>;

export async function enrolPerson(url: string, code: string, name: string) {
  const { key, signer } = keyPairFromSeed(randomBytes(32));
  const session = await enrol(new Client({ url }), { code, name, key, label: "test key" });
  const by = { client: new Client({ url, token: session.token }), signer };
  const file = (id: string) => by.client.call("getCaseFile", { id });
  return {
    ...by,
    id: session.person.id,
    keyId: session.key,
    token: session.token as string,
    file,
    approve: async (id: string) => signCase(by, await file(id), { type: "approve" }),
    reject: async (id: string, reason: string) => signCase(by, await file(id), { type: "reject", reason }),
    async apply(source: string) {
      const { pack, base } = await by.client.call("previewAmendment", { body: { source } });
      return move(by, { type: "amend", pack, base, source });
    },
  };
}

export type AgentOptions = { untrusted?: boolean; cwd?: string; instruction?: string; via?: "gateway"; key?: string };

/** An agent key with one open run. Pass `key` for another run of an existing key. */
export async function openAgent(url: string, owner: Signatory, role: string, options: AgentOptions = {}) {
  const { untrusted, cwd, via, instruction = "Pay A." } = options;
  const key = options.key ?? (await createAgentKey(owner, { role, untrusted })).key;
  const client = new Client({ url, token: key });
  const { id: run, agent: id } = await client.call("openRun", { body: { instruction, cwd, via } });
  return {
    id,
    key,
    client,
    run,
    propose: (tool: string, args: JsonObject = {}, more = {}) =>
      client.call("propose", { id: run, body: { tool, args, ...more } }),
    get: (id: string, wait?: number) => client.call("getCase", { id, query: { wait } }),
    redeem: (capability: string | undefined, tool: string, args: JsonObject = {}, more = {}) =>
      client.call("redeem", { body: { capability: capability ?? "", tool, args, ...more } }),
    observe: (text: string, source = "a page") => client.call("observe", { id: run, body: { text, source } }),
  };
}

/** The real API on loopback, without pages, with an enrolled owner and a clock that a test can move. */
export async function startDeployment(
  engine: Engine = quickestEngine,
  env: Record<string, string> = {},
  start = serve,
) {
  const { url: databaseUrl, dataDir } = await engine.create({ mayHaveTables: true });
  let skew = 0;
  const now = () => new Date(Date.now() + skew).toISOString();
  const options = {
    root,
    dataDir,
    databaseUrl,
    host: "127.0.0.1",
    port: 0,
    pages: false,
    setupCode: SETUP_CODE,
    env,
    now,
  };
  const { url, context, close } = await start(options);
  const owner = await enrolPerson(url, SETUP_CODE, "Owner");
  return {
    url,
    context,
    options,
    owner,
    close,
    advance: (milliseconds: number) => void (skew += milliseconds),
    person: async (as: PersonKind, name: string = as, groups?: string[]) =>
      enrolPerson(url, (await invite(owner, { as, groups })).code, name),
    /** The person connects an agent of their own. */
    async ownAgent(person: Person, role: string, agentOptions?: AgentOptions) {
      const { key } = await createAgentKey(person, { role, owner: person.id });
      return openAgent(url, person, role, { ...agentOptions, key });
    },
    agent: (role: string, agentOptions?: AgentOptions) => openAgent(url, owner, role, agentOptions),
  };
}
