import type { CommandInput, Outcome } from "../command";
import { moveOrSecond, pendingNotice, standingOf } from "../motion";
import { openSession } from "../session";

export async function run({ args: [hold = ""], options }: CommandInput<{ reason: string }>): Promise<Outcome> {
  const motion = await moveOrSecond(
    await openSession(),
    { type: "release-legal-hold", hold, reason: options.reason },
    (other) => other.type === "release-legal-hold" && other.hold === hold,
  );
  return { json: { id: hold, ...standingOf(motion) }, text: pendingNotice(motion) ?? `${hold} is released.` };
}
