import { sha256 } from "@/lib/encoding/hash";
import { AGENT_KEY_PREFIX, agentIdOf } from "@/lib/people/agent-key";
import type { Invocation, Outcome } from "../command";
import { openSession } from "../session";

export async function run({ args: [given = ""] }: Invocation): Promise<Outcome> {
  // Whoever finds a leaked key has the key and not its id.
  const id = given.startsWith(AGENT_KEY_PREFIX) ? agentIdOf(sha256(given.trim())) : given;
  await (await openSession()).client.call("revokeAgent", { id });
  return { json: { id, revoked: true }, text: `Revoked ${id}, with its open holds and unspent capabilities.` };
}
