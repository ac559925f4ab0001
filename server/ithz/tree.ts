import { desc, inArray } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";
import type { TreeHead } from "@/lib/log/checkpoint";
import { governanceAfter, type Entry } from "@/lib/log/entry";
import { Frontier, frontierNodes } from "@/lib/log/merkle";
import { consistencyProof, verifyConsistency, type ReadNodes } from "@/lib/log/proof";
import type { Tip } from "@/lib/fold/transaction";
import type { Database } from "../database/database";
import { entries } from "../database/schema";
import { ENTRY } from "./entry-row";

const HASH_BYTES = 32;

/** In SQL, the hash of a row of `entries`, in hex. */
export const LEAF = `encode(substring(nodes, 1, ${HASH_BYTES}), 'hex')`;

/** Reads Merkle subtrees, each from the row of the entry that completed it. */
export function nodesIn({ db }: Database): ReadNodes {
  return async (ids) => {
    const places = ids.map(({ level, index }) => ({ level, seq: (index + 1) * 2 ** level - 1 }));
    const seqs = places.map(({ seq }) => seq);
    const rows = await db
      .select({ seq: entries.seq, nodes: entries.nodes })
      .from(entries)
      .where(inArray(entries.seq, seqs));
    const nodes = new Map(rows.map((row) => [row.seq, row.nodes]));
    return places.map(({ level, seq }) => {
      const hash = nodes.get(seq)?.toString("hex", level * HASH_BYTES, (level + 1) * HASH_BYTES);
      if (!hash) throw new Refusal("unavailable", `Entry ${seq} is missing from the ledger.`);
      return hash;
    });
  };
}

export async function readTip({ db }: Database): Promise<Tip> {
  const [last] = await db
    .select({ body: ENTRY, nodes: entries.nodes })
    .from(entries)
    .orderBy(desc(entries.seq))
    .limit(1);
  return last
    ? tipOf(last.body, last.nodes.toString("hex", 0, HASH_BYTES))
    : { size: 0, hash: null, time: "", governance: null };
}

export function tipOf(body: string, hash: string): Tip {
  const entry = JSON.parse(body) as Entry;
  return { size: entry.seq + 1, hash, time: entry.time, governance: governanceAfter(entry) };
}

export type Head = { tip: Tip; frontier: Frontier };

/** The ledger's present end. Refuses one that does not extend what this node has already seen. */
export async function readHead(database: Database, seen: TreeHead): Promise<Head> {
  const tip = await readTip(database);
  const read = nodesIn(database);
  const frontier = new Frontier(tip.size, await read(frontierNodes(tip.size)));
  if (seen.size === 0) return { tip, frontier };
  const sizes = { size1: seen.size, size2: tip.size, root1: seen.root, root2: frontier.root() };
  if (
    tip.size >= seen.size &&
    verifyConsistency({ ...sizes, proof: await consistencyProof(seen.size, tip.size, read) })
  ) {
    return { tip, frontier };
  }
  throw new Refusal(
    "unavailable",
    `The ledger in the database (${tip.size} entries) does not extend the ${seen.size} entries that this server ` +
      "has already seen. It was rewritten, or restored from an older backup.",
  );
}
