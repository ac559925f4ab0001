import type { JsonObject } from "@/lib/base/json";
import { forAccount } from "@/lib/client/agent-run";
import type { CaseView } from "@/lib/client/views/cases";
import type { Account } from "@/lib/schema/account";
import type { Facts } from "@/lib/schema/action";
import { removalsOf } from "@/server/gateway/removals";
import type { ToolCall } from "./event";
import { pushesOf } from "./pushes";
import { saidBefore } from "./said";

type Seen = { input: JsonObject; call: ToolCall; facts?: Facts; cwd: string };

/** What only this machine can tell the people who read a held case. No other call pays for it. */
export async function accountOf(held: CaseView, { input, call, facts, cwd }: Seen): Promise<Account> {
  const unknown = (): undefined => undefined;
  const [pushes, removals] = await Promise.all([
    pushesOf(held, call, cwd).catch(unknown),
    removalsOf(held, facts).catch(unknown),
  ]);
  return { said: forAccount(saidBefore(input, call)), pushes, removals };
}
