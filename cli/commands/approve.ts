import { signCase } from "@/lib/client/signing";
import { count } from "@/lib/base/text";
import { Refusal } from "@/lib/base/errors";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { correct } from "../correction";
import { awaitCourt, heldIdOf, showHeldCase, waitingId } from "../held-case";
import { confirmSigning } from "../questions";
import { openSession } from "../session";

type Options = { yes?: boolean; set?: string[]; reason?: string };

export async function run({ args: [given], options }: CommandInput<Options>): Promise<Outcome> {
  if (options.reason !== undefined && !options.set) throw new UsageError("--reason goes with --set.");
  const session = await openSession();
  const named = await (given === undefined ? waitingId(session, !options.yes) : heldIdOf(session, given));
  const id = options.set ? await correct(session, named, { ...options, set: options.set }) : named;
  await awaitCourt(session, id);
  const file = await showHeldCase(session, id, options.json);
  if (file.case.court?.state === "failed")
    throw new Refusal("not_heard", "Its hearing failed, so it cannot be approved. It will be heard again.");
  if (!options.yes) await confirmSigning("Sign this approval?");
  const signed = await signCase(session, file, { type: "approve" });
  const missing = count(signed.approvals - signed.signed, "more person", "more people");
  return {
    json: signed,
    text:
      signed.status === "held" ? `Signed. ${id} stays held for ${missing}.` : `Signed. ${id} is ${signed.state.name}.`,
  };
}
