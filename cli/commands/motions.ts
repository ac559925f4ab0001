import type { Outcome } from "../command";
import { openSession } from "../session";
import { describeMotion } from "../text/motion";

export async function run(): Promise<Outcome> {
  const { motions } = await (await openSession()).client.call("listMotions");
  return { json: { motions }, text: motions.map(describeMotion).join("\n\n") || "No motion is waiting." };
}
