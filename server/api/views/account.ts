import { own } from "@/lib/base/json";
import { forAccount } from "@/lib/client/agent-run";
import type { Account } from "@/lib/schema/account";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { definitions } from "@/lib/schema/records/runs";
import type { Context } from "../../context";
import { readBlobAt, unlessErased, type CaseBlobs } from "../../ithz/blobs";
import { findEntry } from "../../ithz/entries";

/** What the agent's side said of a case. A corrected case keeps the words of the one that it was made from. */
export async function accountOf(context: Context, record: CaseRecord, blobs: CaseBlobs): Promise<Account> {
  const { definition } = blobs.evidence.value.facts.upstream ?? {};
  const offered = definition
    ? own(await context.store.read((state) => definitions.get(state, definition)), "description")
    : undefined;
  const given = blobs.account?.value ?? (await explanationOf(context, record));
  const { said, description } = record.corrects === undefined ? given : await wordsBehind(context, record.corrects);
  return { ...given, said, description: typeof offered === "string" ? forAccount(offered) : description };
}

async function explanationOf({ database }: Context, { explained: seq }: CaseRecord): Promise<Account> {
  if (seq === undefined) return {};
  const hash = (await findEntry(database, seq))?.entry.blobs?.account ?? "";
  return (await readBlobAt(database, { seq, hash }, "account").catch(unlessErased))?.value ?? {};
}

async function wordsBehind(context: Context, id: string): Promise<Account> {
  const record = await context.store.read((state) => cases.require(state, id));
  return record.corrects === undefined ? explanationOf(context, record) : wordsBehind(context, record.corrects);
}
