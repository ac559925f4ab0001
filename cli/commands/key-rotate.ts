import { move } from "@/lib/client/signing";
import type { CommandInput, Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { openSession } from "../session";

export async function run({ options }: CommandInput<{ prepare?: boolean }>): Promise<Outcome> {
  const session = await openSession();
  const { vkey, file } = await session.client.call("prepareServerKey");
  if (options.prepare) {
    const where = file === null ? "in the server's environment" : `in the server's data folder, as ${file}`;
    return { json: { vkey, file }, text: `The next key is ${where}. Give it to every node, then rotate.\n${vkey}` };
  }
  const motion = await move(session, { type: "rotate-server-key", vkey });
  return {
    json: { vkey, file, ...standingOf(motion) },
    text: pendingNotice(motion) ?? `The server now signs with\n${vkey}`,
    note: file === null ? undefined : `Back up ${file}, in the server's data folder.`,
  };
}
