import type { CommandInput, Outcome } from "../command";
import { allHolds, HOLD_HEADS, holdRow } from "../holds";
import { newerPackNotice } from "../motion";
import { table } from "../output";
import { openSession } from "../session";
import { describeLoss } from "../text/losses";
import { watchInbox } from "../watch-inbox";

export async function run({ options }: CommandInput<{ watch?: boolean; mine?: true }>): Promise<Outcome | undefined> {
  const session = await openSession();
  if (options.watch) return watchInbox(session, options.json);
  const { client, url } = session;
  const cases = await allHolds(client, options);
  const text = table(HOLD_HEADS, cases.map(holdRow), options.mine ? "Nothing waits for you." : "Nothing is held.");
  const { newerPacks, now } = await client.call("getInstance");
  const { losses, more } = await client.call("listLosses", { query: { limit: 100 } });
  const lost = losses.map((loss) => describeLoss(loss, Date.parse(now)));
  const notices = newerPacks.map((pack) => newerPackNotice(pack, url));
  return {
    json: { cases, losses, newerPacks },
    text: [text, ...lost, ...notices].join("\n\n"),
    note: more ? "There are older losses too." : undefined,
  };
}
