import { move } from "@/lib/client/signing";
import type { CommandInput, Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { openSession } from "../session";

export async function run({ options: { reason } }: CommandInput<{ reason: string }>): Promise<Outcome> {
  const motion = await move(await openSession(), { type: "set-retention", days: null, reason });
  return { json: standingOf(motion), text: pendingNotice(motion) ?? "The policy has ended, so text is kept for good." };
}
