import { gatherChain, traceSigner, type KeyHolder } from "@/lib/authority/chain";
import { agentIdOf } from "@/lib/authority/keys";
import type { Someone } from "@/lib/authority/routing";
import { signedFor } from "@/lib/authority/same-act";
import { ONLY } from "@/lib/base/state";
import { keyIdOf, may } from "@/lib/schema/person";
import { ledger } from "@/lib/schema/records/governance";
import { motions, people } from "@/lib/schema/records/people";
import { agents, DEMO_ROLE } from "@/lib/schema/records/runs";
import type { Signed } from "@/lib/schema/statement";
import type { Context } from "../context";

// Who someone is, going by the chain of signatures to the first owner. Each throws where that chain is broken.

const someoneIn = ({ person, kind, groups }: KeyHolder): Someone => ({ id: person, kind, groups });

async function traceAll({ store, identity }: Context, links: readonly (Signed | string)[]): Promise<KeyHolder[]> {
  const keyIds = links.map((link) => (typeof link === "string" ? link : keyIdOf(link.signature)));
  const [chain, recorded] = await store.read(
    (state) => [gatherChain(state, keyIds), ledger.require(state, ONLY)] as const,
  );
  const anchor = { ledger: identity.ledger, firstOwner: await identity.firstOwner(recorded) };
  return Promise.all(links.map((link) => traceSigner(chain, anchor, link)));
}

export async function traceSigners(context: Context, signed: Signed[], passkeysOnly: boolean): Promise<Someone[]> {
  const holders = await traceAll(context, signed);
  return holders.filter(({ key }) => !passkeysOnly || key.kind === "passkey").map(someoneIn);
}

/** Whose own agent a key is, as the motion that made it says. */
export async function traceOwner(context: Context, agent: string): Promise<Someone | undefined> {
  const { role, motion, ownerKey } = await context.store.read((state) => {
    const { role, motion, owner } = agents.require(state, agent);
    const ownerKey = people.get(state, owner)?.keys[0];
    return { role, ownerKey, motion: motion === null ? undefined : motions.get(state, motion) };
  });
  if (!motion && role === DEMO_ROLE) return undefined;
  const unsigned = new Error(`Nobody has signed for the agent key ${agent} and its owner.`);
  const statement = motion?.statement;
  if (statement?.type !== "create-agent-key" || agentIdOf(statement.hash) !== agent || !ownerKey) throw unsigned;
  const signed = motion ? signedFor(motion) : [];
  const [owner, ...makers] = await traceAll(context, [ownerKey, ...signed]);
  if (!makers.some(({ person, kind }) => may(kind, "govern") || person === statement.owner)) throw unsigned;
  if (statement.owner === undefined) return undefined;
  if (owner?.person !== statement.owner) throw unsigned;
  return someoneIn(owner);
}
