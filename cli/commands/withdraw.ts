import type { CommandInput, Outcome } from "../command";
import { endOutcome } from "../motion";
import { openSession } from "../session";

export async function run({ args: [id = ""], options }: CommandInput<{ reason: string }>): Promise<Outcome> {
  return endOutcome(await openSession(), { type: "withdraw", motion: id, reason: options.reason });
}
