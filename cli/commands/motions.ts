import type { Outcome } from "../command";
import { describeMotion } from "../motion-text";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { motions } = await (await openSession()).client.call("listMotions");
  return { json: { motions }, text: motions.map(describeMotion).join("\n\n") || "No motion is waiting." };
}
