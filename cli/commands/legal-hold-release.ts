import { move } from "@/lib/client/signing";
import type { CommandInput, Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { openSession } from "../session";

export async function run({ args: [hold = ""], options }: CommandInput<{ reason: string }>): Promise<Outcome> {
  const motion = await move(await openSession(), { type: "release-legal-hold", hold, reason: options.reason });
  return { json: { id: hold, ...standingOf(motion) }, text: pendingNotice(motion) ?? `${hold} is released.` };
}
