import { verifyBundle } from "@/lib/ledger/verify";
import { chunksOf, readTrust, type TrustOptions } from "../bundle-file";
import type { Invocation, Outcome } from "../command";
import { inline } from "../output";
import { describeReport } from "../verify-text";

type Options = TrustOptions & { linksOnly?: true };

export async function run({ args: [file = ""], options }: Invocation<Options>): Promise<Outcome> {
  const { linksOnly } = options;
  const report = await verifyBundle(chunksOf(file), { ...(await readTrust(options)), linksOnly });
  return { json: report, text: describeReport(file, report, linksOnly).map(inline).join("\n"), failed: !report.ok };
}
