import type { Outcome } from "../command";
import { table } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { streams } = await (await openSession()).client.call("listStreams");
  const rows = streams.map(({ id, host, next, behind, lastSuccess, lastFailure }) => [
    id.replace("stream-", ""),
    host,
    String(next),
    String(behind),
    lastSuccess ?? "none",
    lastFailure ? `${lastFailure.time} ${lastFailure.reason}` : "none",
  ]);
  const none = "No stream is set. See docs/operations.md#streaming-the-ledger.";
  return {
    json: { streams },
    text: table(["STREAM", "TO", "NEXT", "WAITING", "LAST SUCCESS", "LAST FAILURE"], rows, none),
  };
}
