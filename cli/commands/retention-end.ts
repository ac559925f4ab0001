import type { CommandInput, Outcome } from "../command";
import { moveOrSecond, pendingNotice, standingOf } from "../motion";
import { openSession } from "../session";

export async function run({ options: { reason } }: CommandInput<{ reason: string }>): Promise<Outcome> {
  const motion = await moveOrSecond(
    await openSession(),
    { type: "set-retention", days: null, reason },
    (other) => other.type === "set-retention" && other.days === null,
  );
  return { json: standingOf(motion), text: pendingNotice(motion) ?? "The policy has ended, so text is kept for good." };
}
