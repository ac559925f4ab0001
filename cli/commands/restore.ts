import { ANY_NUMBER_OF_USES } from "@/lib/base/limits";
import { count } from "@/lib/base/text";
import type { ClosedOut } from "@/server/ithz/backup/close-out";
import type { Summary } from "@/server/ithz/backup/format";
import { readBackup } from "@/server/ithz/backup/read";
import { restore } from "@/server/ithz/backup/restore";
import type { CommandInput, Outcome } from "../command";
import { chunksOf } from "../files/read";
import { inline } from "../output";
import { storageOf } from "../settings";

type Options = { data?: string; check?: true; moving?: true };

const NO_KEY = "The backup holds no signing key. Copy it into the data folder, or set COUNTERSIGN_SIGNING_KEY.";
const SIGN_IN = "Everyone must sign in again, and turn notifications on again on each device.";
const FORGOTTEN = `If the server ran on after this backup, all that it recorded since is forgotten:
- Repeat later legal holds, halts, revocations, removals, amendments and erasures before agents return.
- Whoever kept a later checkpoint will see that history was cut.`;

const contentsOf = ({ size, time }: Summary): string => `${count(size, "entry", "entries")} as of ${time}`;

function listed(lead: string, items: { id: string; says: string }[]): string[] {
  return items.length === 0 ? [] : ["", lead, ...items.map(({ id, says }) => `  ${id}  ${inline(says)}`)];
}

function describe({ ended, invitations, retentionPausedUntil, held, waivers }: ClosedOut): string[] {
  const standing = waivers.map(({ id, says, used, uses }) => ({
    id,
    says: uses === ANY_NUMBER_OF_USES ? says : `${count(uses - used, "use")} left: ${says}`,
  }));
  const withdrew = `Withdrew ${count(invitations, "invitation")} that may have been used since. Invite those people again.`;
  const paused =
    retentionPausedUntil &&
    `The retention policy erases nothing until ${retentionPausedUntil}. Place later legal holds again by then.`;
  return [
    ...listed(`Ended ${count(ended.length, "clearance")} that may have been used since:`, ended),
    ...listed("Still held. Before anyone signs, check whether these were decided since:", held),
    ...listed(
      'Waivers that stand. End any that was used up or revoked since, with "countersign waive revoke":',
      standing,
    ),
    ...(invitations > 0 ? ["", withdrew] : []),
    ...(paused ? ["", paused] : []),
  ];
}

export async function run({ root, args: [file = ""], options }: CommandInput<Options>): Promise<Outcome> {
  const storage = storageOf(root, options.data);
  if (options.check) {
    const { summary } = await readBackup(chunksOf(file));
    return { json: summary, text: `${inline(file)} is whole: ${contentsOf(summary)}.\nChecksum: ${summary.sha256}` };
  }
  const { closedOut, ...summary } = await restore(() => chunksOf(file), storage, options);
  const into = `${storage.url ? "PostgreSQL and " : ""}${inline(storage.dataDir)}`;
  const restored = `Restored ${contentsOf(summary)} into ${into}.\nChecksum: ${summary.sha256}`;
  const notes = [...(summary.keys ? [] : [NO_KEY]), ...(closedOut ? [FORGOTTEN] : []), SIGN_IN];
  return {
    json: { ...summary, ...closedOut },
    text: [restored, ...(closedOut ? describe(closedOut) : [])].join("\n"),
    note: notes.join("\n"),
  };
}
