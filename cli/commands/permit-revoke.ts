import type { Invocation, Outcome } from "../command";
import { openSession } from "../session";

export async function run({ args: [id = ""] }: Invocation): Promise<Outcome> {
  await (await openSession()).client.call("revokePermit", { id });
  return { json: { id, revoked: true }, text: `Revoked ${id}.` };
}
