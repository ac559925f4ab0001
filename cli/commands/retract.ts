import { move } from "@/lib/client/signing";
import type { CommandInput, Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { inline } from "../output";
import { openSession } from "../session";

export async function run({ args: [halt = ""], options }: CommandInput<{ reason: string }>): Promise<Outcome> {
  const session = await openSession();
  const motion = await move(session, { type: "retract", halt, reason: options.reason });
  const reason = motion.statement.type === "retract" ? motion.statement.reason : options.reason;
  const { others } = await session.client.call("getHalt", { id: halt });
  const standing = others.map(({ id, title }) => `Another halt still stands: ${id}, ${inline(title)}`);
  return {
    json: { id: halt, reason, others: others.map(({ id }) => id), ...standingOf(motion) },
    text: [pendingNotice(motion) ?? `${halt} is retracted.`, ...standing].join("\n"),
    note:
      reason === options.reason ? undefined : `You signed the pending retraction, whose reason is: ${inline(reason)}`,
  };
}
