import { requireSigner } from "@/lib/authority/holder";
import { Refusal } from "@/lib/base/errors";
import { hashJson } from "@/lib/base/hash";
import { MAX_NOTES, REPEAT_MS } from "@/lib/base/limits";
import { notesOn, type NoteRecord } from "@/lib/schema/records/cases";
import type { PersonRecord } from "@/lib/schema/records/people";
import type { NoteStatement, Signed } from "@/lib/schema/statement";
import type { Context } from "../context";
import { findCase } from "../lookup";
import { verifySigner } from "./signer";

/** The same statement sent twice is one note, and so is the same text signed again soon after. */
export async function signNote(
  context: Context,
  person: PersonRecord,
  id: string,
  signed: Signed<NoteStatement>,
): Promise<NoteRecord> {
  await verifySigner(context, signed, person);
  if (signed.statement.case !== id) throw new Refusal("bad_signature", "This note was signed for another case.");
  const key = hashJson([person.id, signed.statement]);
  return context.store.write((tx) => {
    requireSigner(tx, signed);
    const { run } = findCase(tx, id);
    const notes = notesOn(id);
    const theirs = notes.all(tx).filter(({ by }) => by === person.id);
    const isRepeated = ({ text, time }: NoteRecord): boolean =>
      text === signed.statement.text && Date.parse(tx.now) - Date.parse(time) <= REPEAT_MS;
    const known = notes.get(tx, key) ?? theirs.find(isRepeated);
    if (known) return known;
    if (theirs.length >= MAX_NOTES) throw new Refusal("too_many", `A person can sign ${MAX_NOTES} notes on one case.`);
    tx.append({ type: "case.noted", run, case: id, by: person.id, blobs: { signed } });
    return notes.require(tx, key);
  });
}
