import { Refusal } from "@/lib/base/errors";
import { count } from "@/lib/base/text";
import type { ErasurePlan, ErasureSubject } from "@/lib/client/routes/audit";
import { erasureDraft, move } from "@/lib/client/signing";
import { describeLosses, keyOfBlob, lossesOf, type PlacedBlob } from "@/lib/schema/erasure";
import { caseIdOf } from "../case-id";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { show, table } from "../output";
import { confirmSigning } from "../questions";
import { openSession } from "../session";

type Options = {
  case?: string;
  run?: string;
  blob?: string[];
  secrets?: boolean;
  reason: string;
  quoting?: boolean;
  yes?: boolean;
};

function subjectOf({ case: id, run, blob, secrets }: Options): ErasureSubject {
  if ([id, run, blob, secrets].filter(Boolean).length !== 1)
    throw new UsageError("Give one of --case, --run, --blob and --secrets.");
  if (secrets) return { secrets };
  if (id !== undefined) return { case: id };
  if (run !== undefined) return { run };
  const blobs = (blob ?? []).map((text) => {
    const [, seq, name] = /^(\d+):(\w+)$/.exec(text.trim()) ?? [];
    if (name === undefined) throw new UsageError(`Name a blob by its entry, as in 42:result. "${text}" is not that.`);
    return { seq: Number(seq), name };
  });
  return { blobs };
}

function describePlan({ blobs, quoting, kept }: ErasurePlan, withQuoting: boolean): string {
  const row = (blob: PlacedBlob, fate: string): string[] => [keyOfBlob(blob), blob.type, blob.case ?? "", fate];
  const rows = [
    ...blobs.map((blob) => row(blob, "goes")),
    ...quoting.map((blob) =>
      row(blob, withQuoting ? "goes, as it may quote them" : "may quote them; --quoting takes it"),
    ),
    ...kept.map((blob) => row(blob, `stays. ${blob.because}`)),
  ];
  return table(["BLOB", "ENTRY", "CASE", ""], rows, "All of it has been erased already.");
}

export async function run({ options }: CommandInput<Options>): Promise<Outcome> {
  const subject = subjectOf(options);
  const session = await openSession();
  const body = "case" in subject ? { case: await caseIdOf(session.client, subject.case) } : subject;
  const plan = await session.client.call("previewErasure", { body });
  if (options.secrets && plan.blobs.length + plan.kept.length === 0)
    return { json: { blobs: [], kept: [], more: false }, text: "No blob holds a secret in clear." };
  const blobs = options.quoting ? [...plan.blobs, ...plan.quoting] : plan.blobs;
  show(describePlan(plan, options.quoting === true), options.json);
  if (blobs.length === 0) throw new Refusal("conflict", "There is nothing here that can be erased.");
  const losses = lossesOf(blobs);
  const what = count(blobs.length, "blob");
  show(
    ["", `Once ${what} ${blobs.length === 1 ? "is" : "are"} erased:`, ...describeLosses(losses), ""].join("\n"),
    options.json,
  );
  if (!options.yes) await confirmSigning("Sign this erasure? It cannot be undone.");

  const motion = await move(session, erasureDraft(blobs, options.reason));
  return {
    json: { ...standingOf(motion), blobs, losses, kept: plan.kept, more: plan.more },
    text: pendingNotice(motion) ?? [`Erased ${what}.`, ...describeLosses(losses)].join("\n"),
    note: plan.more ? "One motion could not hold it all. Run this again once it is carried." : undefined,
  };
}
