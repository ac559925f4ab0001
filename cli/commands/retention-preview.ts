import { describePreview } from "@/lib/client/retention";
import type { CommandInput, Outcome } from "../command";
import { openSession } from "../session";

export async function run({ options: { days } }: CommandInput<{ days: number }>): Promise<Outcome> {
  const preview = await (await openSession()).client.call("previewRetention", { body: { days } });
  return { json: preview, text: describePreview(preview).join("\n") };
}
