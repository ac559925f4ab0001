import { move } from "@/lib/client/signing";
import { permitWarning } from "@/lib/policy/directive";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { expiryAfter, grantOutcome } from "../grants";
import { inline, warn } from "../output";
import { openSession } from "../session";

type Options = Partial<{ role: string; tool: string; target: string[]; run: string; for: number; reason: string }>;

export async function run({ options }: CommandInput<Options>): Promise<Outcome> {
  const needed = ["role", "tool", "target", "for", "reason"] as const;
  const missing = needed.filter((flag) => options[flag] === undefined).map((flag) => `--${flag}`);
  if (missing.length > 0) throw new UsageError(`A permit needs ${missing.join(", ")}.`);
  const { role = "", tool = "", target: [target = "", ...others] = [], run = null, reason = "" } = options;
  if (others.length > 0) throw new UsageError("A permit has one --target. Make one for each.");

  const warning = permitWarning(target, tool);
  if (warning) warn(`Warning: ${inline(warning)}`);

  const session = await openSession();
  const expiresAt = await expiryAfter(session, options.for ?? 0);
  const motion = await move(session, { type: "permit", role, tool, target, run, expiresAt, reason });
  return grantOutcome("permit", motion, reason);
}
