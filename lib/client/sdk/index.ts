import { requestsTo } from "../requests";
import { openRun } from "./run";
import type { Connection, ConnectOptions } from "./types";

export { NotRunError, WithheldError, type NotRunReason } from "./error";
export type * from "./types";

/**
 * Sends nothing until a run is opened.
 *
 * @example
 * const run = await connect().openRun("Pay the invoice in bill.txt", { onHold: ({ url }) => console.log(url) });
 * const tools = run.guard({ read_file, send_money });
 */
export function connect(options: ConnectOptions = {}): Connection {
  const url = (options.url ?? process.env.COUNTERSIGN_URL)?.trim();
  const key = (options.key ?? process.env.COUNTERSIGN_KEY)?.trim();
  const { timeoutSeconds = 20 } = options;
  if (!url) throw new TypeError("Set COUNTERSIGN_URL, or pass url, to the server's address.");
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new TypeError("Countersign's address must be an http or https URL, such as http://localhost:3000.");
  }
  if (!key) throw new TypeError("Set COUNTERSIGN_KEY, or pass key, to an agent key. Create one under Settings.");
  if (!/^[\w-]+$/.test(key)) throw new TypeError("The agent key holds characters that no key has. Copy it again.");
  if (!(timeoutSeconds > 0 && timeoutSeconds <= 3600)) {
    throw new TypeError("timeoutSeconds must be above 0, and at most 3600.");
  }
  const send = requestsTo({ url, token: key, fetch: options.fetch }, timeoutSeconds);
  return { openRun: (instruction, runOptions = {}) => openRun(send, timeoutSeconds, instruction, runOptions) };
}
