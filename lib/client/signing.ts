import { findMarkers } from "@/lib/analysis/scan/secrets/markers";
import { keyPairFromCode, newAgentKey, newInvitationCode } from "@/lib/authority/keys";
import { sign, type Signer } from "@/lib/authority/signature";
import { randomHex } from "@/lib/base/bytes";
import { Refusal } from "@/lib/base/errors";
import { canonical, type JsonObject } from "@/lib/base/json";
import { INVITATION_MS } from "@/lib/base/limits";
import { shifted } from "@/lib/base/time";
import { dossierHashOf } from "@/lib/court/dossier";
import { hashBlob, type Blob } from "@/lib/log/entry";
import { digestFor, hashAction } from "@/lib/schema/action";
import type { Hearing } from "@/lib/schema/hearing";
import type { PersonKind, PublicKey } from "@/lib/schema/person";
import type { BlobAddress, CaseStatement, EndStatement, MotionStatement } from "@/lib/schema/statement";
import { bindingHearingIn, hashesIn } from "./case-file";
import type { Client } from "./client";
import type { NoteView } from "./routes/audit";
import type { CaseFileView, CaseSummaryView, TrialView } from "./views/cases";
import type { EndedMotionView, MotionView } from "./views/governance";
import type { SessionView } from "./views/people";

// The signed acts, the same for the pages and the command line.

export type Signatory = { client: Client; signer: Signer };
export type Act = { type: "approve" } | { type: "reject"; reason: string; correction?: string };

type Draft<S> = S extends unknown ? Omit<S, "v" | "ledger" | "nonce"> : never;
export type MotionDraft = Draft<MotionStatement>;

export async function enrol(
  client: Client,
  { code, cookie, ...newcomer }: { code: string; name: string; key: PublicKey; label: string; cookie?: boolean },
): Promise<SessionView> {
  const { ledger } = await client.call("getInstance");
  const signed = await sign({ v: 1, type: "enrol", ledger, ...newcomer }, keyPairFromCode(code).signer);
  return client.call("enrol", { body: { ...signed, cookie } });
}

export async function signIn({ client, signer }: Signatory, cookie?: boolean): Promise<SessionView> {
  const { ledger, now } = await client.call("getInstance");
  const signed = await sign({ v: 1, type: "sign-in", ledger, nonce: randomHex(16), time: now }, signer);
  return client.call("signIn", { body: { ...signed, cookie } });
}

function soundHearingIn(file: CaseFileView): Blob<Hearing> | undefined {
  const hearing = bindingHearingIn(file);
  if (!hearing || hearing.value.faults.length > 0) return undefined;
  if (hearing.value.seal === dossierHashOf(hashesIn(file))) return hearing;
  throw new Refusal("conflict", "The hearing shown was about other evidence than this case's. Do not sign it.");
}

/** Whether the action that is shown is the one that the signature will bind. */
function isBound(file: CaseFileView): boolean {
  const { action } = file.evidence.value;
  if (findMarkers(canonical(action)).length === 0) return hashAction(action, file.action.salt) === file.action.hash;
  // That hash covers the credentials as they were sent. The evidence has their markers, and so has the decision's digest.
  const isDigested = (whose: string): boolean => digestFor(whose, action) === file.decision.value.digest;
  return !file.withheld?.evidence || [file.case.run, file.case.agent].some(isDigested);
}

/** Hashes what the signer is shown. An approval takes neither its action nor its decision on the server's word. */
export function caseStatement(file: CaseFileView, act: Act): CaseStatement {
  const { constitution } = file.evidence.value;
  if (act.type === "approve" && file.withheld?.decision)
    throw new Refusal("forbidden", file.barred.approve ?? "The decision was not shown whole. Do not sign it.");
  if (!isBound(file))
    throw new Refusal("conflict", "The action shown is not the action that this case is bound to. Do not sign it.");
  const { evidence, decision } = hashesIn(file);
  const hearing = soundHearingIn(file);
  const subject = {
    v: 1,
    ledger: file.ledger,
    case: file.case.id,
    action: file.action.hash,
    effects: decision,
    evidence,
    hearing: hearing ? hashBlob(hearing) : null,
    constitution,
  } as const;
  return act.type === "approve"
    ? { ...subject, ...act, attests: file.decision.value.conditions }
    : { ...subject, ...act };
}

export async function signCase(by: Signatory, file: CaseFileView, act: Act): Promise<CaseSummaryView> {
  return by.client.call("signCase", { id: file.case.id, body: await sign(caseStatement(file, act), by.signer) });
}

/** Closes a held case in favour of the action that `trial` shows. The answer is that action's case, yet to be approved. */
export async function signCorrection(
  by: Signatory,
  file: CaseFileView,
  { changes, trial, reason = "" }: { changes: JsonObject; trial: TrialView; reason?: string },
): Promise<CaseSummaryView> {
  const salt = randomHex(16);
  const act = {
    type: "reject",
    reason: reason.trim() || "It was corrected.",
    correction: hashAction(trial.action, salt),
  } as const;
  const signed = await sign(caseStatement(file, act), by.signer);
  return by.client.call("correctCase", { id: file.case.id, body: { ...signed, changes, salt } });
}

export async function signNote(by: Signatory, id: string, text: string): Promise<NoteView> {
  const { ledger } = await by.client.call("getInstance");
  const statement = { v: 1, ledger, nonce: randomHex(16), type: "note", case: id, text } as const;
  return by.client.call("signNote", { id, body: await sign(statement, by.signer) });
}

export function erasureDraft(blobs: readonly BlobAddress[], reason: string): MotionDraft {
  return { type: "erase", blobs: blobs.map(({ seq, name, hash }) => ({ seq, name, hash })), reason };
}

/** Where the same act waits already, the answer is that motion, with this signature in it. */
export async function move(by: Signatory, draft: MotionDraft): Promise<MotionView> {
  const { ledger } = await by.client.call("getInstance");
  return second(by, { v: 1, ledger, nonce: randomHex(16), ...draft });
}

/** Adds a signature to a motion that waits for the quorum. */
export async function second(by: Signatory, statement: MotionStatement): Promise<MotionView> {
  return by.client.call("signMotion", { body: await sign(statement, by.signer) });
}

export async function endMotion(by: Signatory, draft: Draft<EndStatement>): Promise<EndedMotionView> {
  const { ledger } = await by.client.call("getInstance");
  return by.client.call("endMotion", { body: await sign({ v: 1, ledger, ...draft }, by.signer) });
}

/** Makes a code for a newcomer, or for another key of the signer's own. */
export async function invite(
  by: Signatory,
  whom: { as: PersonKind; groups?: string[] } | { person: string },
  lastsMs = INVITATION_MS,
): Promise<{ code: string; motion: MotionView }> {
  const { now } = await by.client.call("getInstance");
  const code = newInvitationCode();
  const invitation = {
    publicKey: keyPairFromCode(code).key.publicKey,
    expiresAt: shifted(now, lastsMs),
  };
  const draft: MotionDraft =
    "as" in whom ? { type: "invite", ...invitation, ...whom } : { type: "add-key", ...invitation, ...whom };
  return { code, motion: await move(by, draft) };
}

export async function createAgentKey(
  by: Signatory,
  options: { role: string; label?: string; untrusted?: boolean; workspace?: string; owner?: string },
): Promise<{ key: string; motion: MotionView }> {
  const { role, label = role, untrusted = false, workspace = null, owner } = options;
  const { key, hash } = newAgentKey();
  return { key, motion: await move(by, { type: "create-agent-key", hash, role, label, untrusted, workspace, owner }) };
}

/** The code rides in the fragment, which a browser never sends. */
export function joinLink(publicUrl: string, code: string): string {
  return `${publicUrl}/join#${encodeURIComponent(code)}`;
}
