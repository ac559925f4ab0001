import { Refusal } from "@/lib/base/errors";
import { sameJson } from "@/lib/base/json";
import { auditProcedure, conclude } from "@/lib/court/conclude";
import { dossierHashOf } from "@/lib/court/dossier";
import { replayCase, type CaseReplay } from "@/lib/gate/replay-case";
import { hashBlob, type Blob, type Entry } from "@/lib/log/entry";
import { Constitution } from "@/lib/policy/constitution";
import { loadPack } from "@/lib/policy/pack";
import { CALL, partsOf } from "@/lib/schema/call";
import type { Decision } from "@/lib/schema/decision";
import { bindingHearingIn, concludedIn, WITHHELD } from "./case-file";
import type { Client } from "./client";
import type { CaseFileView } from "./views/cases";

// The replay of a case's file, the same for the page and the command line.

export type FileReplay = CaseReplay & {
  under: "then" | "today";
  /** The hash of the constitution that it was decided under this time. */
  constitution: string;
  /** The recorded and the replayed decision, each with the recorded hearing's findings if it goes to court. */
  recorded: Decision;
  concluded: Decision | null;
  /** Null for a case that was not heard. `faults` are those that its record does not own up to. */
  hearing: { state: "applied" | "unneeded" | "erased"; faults: string[] } | null;
};

const mismatch = (what: string): Refusal => new Refusal("conflict", `${what} Nothing was replayed.`);

/** Takes no hash on the server's word: the packs must add up to the one that was asked for. */
async function fetchConstitution(client: Client, id: string): Promise<Constitution> {
  const { hash, packs } = await client.call("getPackSources", { id });
  const constitution = new Constitution(packs.map(({ name, source }) => loadPack(source, name)));
  if (constitution.hash !== (id === "current" ? hash : id))
    throw mismatch("The packs that the server sent are not those of the constitution asked for.");
  return constitution;
}

const named = ({ blobs }: Entry): object => ({ evidence: blobs?.evidence, decision: blobs?.decision });

function isOfCall({ evidence, decision }: CaseFileView, call: Blob, { blobs }: Entry): boolean {
  const parts = partsOf({ [CALL]: call.value });
  return (
    blobs?.[CALL] === hashBlob(call) && sameJson([parts.evidence, parts.decision], [evidence.value, decision.value])
  );
}

export async function replayFile(client: Client, file: CaseFileView, under: FileReplay["under"]): Promise<FileReplay> {
  const { evidence, decision, withheld } = file;
  if (withheld) throw new Refusal("forbidden", `${WITHHELD} An auditor, a security officer or an owner can replay it.`);
  const entries = file.entries.map(({ entry }) => entry);
  const header = entries.find(({ type }) => type === "case.decided");
  const hashes = { evidence: hashBlob(evidence), decision: hashBlob(decision) };
  if (!header || !(file.call ? isOfCall(file, file.call, header) : sameJson(hashes, named(header))))
    throw mismatch("The evidence or the decision is not the one that the case's entry names.");
  if (header.constitution !== evidence.value.constitution)
    throw mismatch("The evidence names another constitution than the case's entry.");

  const constitution = await fetchConstitution(client, under === "then" ? evidence.value.constitution : "current");
  const replay = replayCase(constitution, evidence.value, decision.value);
  const plain = { ...replay, under, constitution: constitution.hash, recorded: concludedIn(file) };
  const closing = entries.findLast(({ type, binding }) => type === "hearing.closed" && binding === true);
  if (!closing) return { ...plain, concluded: replay.decision, hearing: null };

  const hearing = file.hearings.some(({ seq }) => seq === closing.seq) ? bindingHearingIn(file) : undefined;
  if (!hearing || !file.background)
    return { ...plain, recorded: decision.value, concluded: replay.decision, hearing: { state: "erased", faults: [] } };
  if (closing.blobs?.hearing !== hashBlob(hearing)) throw mismatch("The hearing is not the one that its entry names.");
  if (!replay.decision?.court)
    return { ...plain, concluded: replay.decision, hearing: { state: "unneeded", faults: [] } };
  const dossier = dossierHashOf({ ...hashes, background: hashBlob(file.background) });
  const found = auditProcedure(hearing.value, dossier, replay.decision.court);
  const faults = found.filter((fault) => !hearing.value.faults.includes(fault));
  return { ...plain, concluded: conclude(replay.decision, hearing.value), hearing: { state: "applied", faults } };
}
