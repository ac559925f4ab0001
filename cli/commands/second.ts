import { second } from "@/lib/client/signing";
import { keyNames, keysNotIn } from "@/lib/authority/trust-terms";
import { hashJson } from "@/lib/base/hash";
import { Refusal } from "@/lib/base/errors";
import type { Trust } from "@/lib/schema/provider";
import { discover, publishedKeys } from "@/server/sso/discovery";
import type { CommandInput, Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { openSession } from "../session";
import { describeMotion } from "../text/motion";

export async function run({ args: [id = ""] }: CommandInput): Promise<Outcome> {
  const session = await openSession();
  const { motions, ended } = await session.client.call("listMotions");
  const why = ended.find((motion) => motion.id === id)?.why;
  if (why !== undefined) throw new Refusal("conflict", `This motion can no longer be carried. ${why}`);
  // A motion's id is its statement's hash, so the server cannot slip another statement under it.
  const pending = motions.find(({ statement }) => hashJson(statement) === id);
  if (!pending)
    throw new Refusal("not_found", `No motion ${id} is waiting. "countersign motions" lists those that are.`);
  if (pending.statement.type === "trust-provider") await requirePublished(pending.statement.trust);
  const motion = await second(session, pending.statement);
  return { json: standingOf(motion), text: `${describeMotion(motion)}\n\n${pendingNotice(motion) ?? "Carried."}` };
}

/** Nobody can tell a provider's key by reading it, so each signer's own machine asks the provider. */
async function requirePublished(trust: Trust): Promise<void> {
  const foreign = keyNames(keysNotIn(await publishedKeys(await discover(trust)), trust.keys));
  if (foreign.length > 0)
    throw new Refusal(
      "conflict",
      `This motion names keys that ${trust.issuer} does not publish: ${foreign.join(", ")}.`,
    );
}
