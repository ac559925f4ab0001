import { existsSync } from "node:fs";
import { UsageError } from "../command";
import { placeOf } from "../connect/connection";
import { CLIENT_NAMES, type ClientName } from "../hook/clients";
import { setting } from "../settings";
import { clientOf } from "./clients";

/** With no `keyFile`, the key is the one in `COUNTERSIGN_KEY`. */
type Agent = { client?: ClientName; keyFile?: string };

/** Which client a program is, and whose key it runs under: the variable's, or else the one that `connect` made. */
export function agentOf(program: string): Agent {
  const named = clientOf(program);
  if (setting("COUNTERSIGN_KEY") !== undefined) return { client: named };
  const connected = (named ? [named] : CLIENT_NAMES).flatMap(
    (client) => [placeOf(client), placeOf(client, true)].find(({ keyFile }) => existsSync(keyFile)) ?? [],
  );
  const [only, other] = connected;
  if (only && !other) return only;
  const advice = only
    ? `Several clients are connected here, and "${program}" is none of them. Start one by its own name`
    : `No agent is connected here. Run "countersign connect ${named ?? "CLIENT"}"`;
  throw new UsageError(`${advice}, or set COUNTERSIGN_URL and COUNTERSIGN_KEY.`);
}
