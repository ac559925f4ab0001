import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { actionSchema } from "@/lib/schema/action";

const riskyCallsSchema = z.strictObject({
  /** For any tool that runs commands, by what makes them risky. */
  commands: z.record(z.string(), z.array(z.string())),
  calls: z.record(z.string(), z.array(actionSchema)),
});
export type RiskyCalls = z.infer<typeof riskyCallsSchema>;

/** The calls that no suggested change may let through. They are judged, and never run. */
export async function readRiskyCalls(root: string): Promise<RiskyCalls> {
  return riskyCallsSchema.parse(parse(await readFile(join(root, "packs", "risky", "calls.yaml"), "utf8")));
}
