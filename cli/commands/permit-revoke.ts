import { advise, type Invocation, type Outcome } from "../command";
import { openSession } from "../session";

export async function run({ args: [id = ""] }: Invocation): Promise<Outcome> {
  const { client } = await openSession();
  await client.call("revokePermit", { id }).catch(advise("not_found", 'See "countersign permit list".'));
  return { json: { id, revoked: true }, text: `Revoked ${id}.` };
}
