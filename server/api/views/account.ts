import { own } from "@/lib/base/json";
import { forAccount } from "@/lib/client/agent-run";
import type { Account } from "@/lib/schema/account";
import { partsOf } from "@/lib/schema/call";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { definitions } from "@/lib/schema/records/runs";
import type { Context } from "../../context";
import { readCaseBlob, readValues } from "../../ithz/blobs";

/** What the agent's side said of a case. A corrected case keeps the words of the one that it was made from. */
export async function accountOf(context: Context, record: CaseRecord): Promise<Account> {
  const { store, database } = context;
  const { definition } = (await readCaseBlob(database, record, "evidence")).value.facts.upstream ?? {};
  const offered = definition
    ? own(await store.read((state) => definitions.get(state, definition)), "description")
    : undefined;
  const { said, description } = await wordsBehind(context, record);
  return {
    ...(await givenWith(context, record)),
    said,
    description: typeof offered === "string" ? forAccount(offered) : description,
  };
}

async function givenWith({ database }: Context, record: CaseRecord): Promise<Account | undefined> {
  const seq = record.redeemed ? record.seq : record.explained;
  return seq === undefined ? undefined : (partsOf(await readValues(database, seq)).account as Account | undefined);
}

async function wordsBehind(context: Context, record: CaseRecord): Promise<Account> {
  const { corrects } = record;
  if (corrects === undefined) return (await givenWith(context, record)) ?? {};
  return wordsBehind(context, await context.store.read((state) => cases.require(state, corrects)));
}
