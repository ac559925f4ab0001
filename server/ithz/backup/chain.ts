import { z } from "zod";
import { Refusal } from "@/lib/base/errors";
import { openCheckpointUnder, type TreeHead } from "@/lib/log/checkpoint";
import { entrySchema } from "@/lib/log/entry";
import { Frontier, leafHash } from "@/lib/log/merkle";
import { textFrom } from "../entry-row";

/** Bytes come as hex after `\x`. Version 0.1.0 stored the hex itself. */
const hex = z.string().transform((text) => text.replace(/^\\x/, ""));
const id = z.string().nullable();
const rowSchema = z.object({ seq: z.int(), run: id, case_id: id, nodes: hex, body: z.string(), hashes: hex.nullish() });

/** Follows the rows of `entries` in order, and holds them against the checkpoint from the data folder. */
export class Chain {
  /** The server's keys, oldest first. */
  readonly vkeys: string[] = [];
  private readonly frontier = new Frontier();
  private head: string | null = null;
  private rootAtCheckpoint?: string;
  private readonly checkpointSize: number;

  constructor(private readonly note: string | undefined) {
    this.checkpointSize = Number(note?.split("\n")[1]);
  }

  add(row: string): void {
    const { seq, nodes, ...columns } = rowSchema.parse(JSON.parse(row));
    const body = textFrom(columns);
    const { prev, vkey } = entrySchema.parse(JSON.parse(body));
    const hash = leafHash(body);
    if (seq !== this.frontier.size || prev !== this.head || nodes !== this.frontier.append(hash).join(""))
      throw new Refusal("conflict", `The ledger's chain is broken at entry ${seq}.`);
    this.head = hash;
    if (typeof vkey === "string") this.vkeys.push(vkey);
    if (this.frontier.size === this.checkpointSize) this.rootAtCheckpoint = this.frontier.root();
  }

  finish(): TreeHead {
    if (this.frontier.size === 0) throw new Refusal("conflict", "The database holds no ledger.");
    if (this.note !== undefined && openCheckpointUnder(this.note, this.vkeys).root !== this.rootAtCheckpoint)
      throw new Refusal("conflict", "The ledger does not extend the data folder's checkpoint.");
    return { size: this.frontier.size, root: this.frontier.root() };
  }
}
