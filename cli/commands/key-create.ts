import { resolve } from "node:path";
import { createAgentKey } from "@/lib/client/signing";
import { sha256 } from "@/lib/base/hash";
import { agentIdOf } from "@/lib/authority/keys";
import { expandHome, realFolder } from "@/server/gateway/workspace";
import type { CommandInput, Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { findPerson } from "../people";
import { openSession } from "../session";

type Options = {
  role: string;
  untrusted?: boolean;
  workspace?: string;
  label?: string;
  owner?: string;
  shared?: boolean;
};

export async function run({ options }: CommandInput<Options>): Promise<Outcome> {
  // The folder may be on the agent's machine and not on this one.
  const workspace =
    options.workspace && ((await realFolder(options.workspace)) ?? resolve(expandHome(options.workspace)));
  const session = await openSession();
  const owner = options.owner === undefined ? session.person : await findPerson(session, options.owner);
  const { key, motion } = await createAgentKey(session, {
    ...options,
    workspace,
    owner: options.shared ? undefined : owner.id,
  });
  const id = agentIdOf(sha256(key));
  // The key stands alone on standard output, for COUNTERSIGN_KEY=$(countersign key create …).
  return {
    json: { key, id, ...standingOf(motion) },
    text: key,
    note: pendingNotice(motion) ?? (options.json ? undefined : `This is the key of ${id}. It cannot be shown again.`),
  };
}
