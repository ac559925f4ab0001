import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ServerKey } from "@/server/identity/server-key";
import { findPostgres, startPostgres } from "@/test/postgres-server";
import { Node } from "./node";
import { startPooler } from "./pooler";
import { startProxy } from "./proxy";

export const SETUP_CODE = "a setup code for chaos";

export type Cluster = Awaited<ReturnType<typeof buildCluster>>;

function startDatabase(within: string) {
  const programs = findPostgres();
  if (!programs) throw new Error("PostgreSQL is not installed. Install it, or pass --embedded.");
  return startPostgres(programs, { fsync: true, within });
}

/** Two nodes that share only a key, a setup code and PostgreSQL, or one on the embedded database. None is started. */
export async function buildCluster(embedded: boolean, within = tmpdir(), postgresWithin = within, pooled = false) {
  const postgres = embedded ? undefined : await startDatabase(postgresWithin);
  const pooler = postgres && pooled ? await startPooler(postgres.url, within) : undefined;
  const home = await mkdtemp(join(within, "countersign-chaos-"));
  const key = ServerKey.generate();
  const env = { COUNTERSIGN_SIGNING_KEY: key.text, COUNTERSIGN_SETUP_CODE: SETUP_CODE };
  const nodes = await Promise.all(
    (postgres ? ["a", "b"] : ["a"]).map(
      async (name) => new Node(join(home, name), env, postgres && (await startProxy((pooler ?? postgres).url))),
    ),
  );
  return {
    nodes: nodes as [Node, ...Node[]],
    postgres,
    vkey: key.vkey,
    async remove() {
      await Promise.all(nodes.map((node) => node.kill()));
      for (const { proxy } of nodes) proxy?.close();
      pooler?.stop();
      postgres?.stop();
      await rm(home, { recursive: true, force: true });
    },
  };
}
