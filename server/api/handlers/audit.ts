import { Refusal } from "@/lib/base/errors";
import { ONLY, type StateReader } from "@/lib/base/state";
import { count } from "@/lib/base/text";
import type { auditRoutes, ErasureView, NoteView } from "@/lib/client/routes/audit";
import { blobsOf, keyOfBlob, type PlacedBlob } from "@/lib/schema/erasure";
import { notesOn, type NoteRecord } from "@/lib/schema/records/cases";
import { constitutions, erasures, inForce, packSources } from "@/lib/schema/records/governance";
import { personRef, motions } from "@/lib/schema/records/people";
import type { MotionStatement } from "@/lib/schema/statement";
import { planErasure } from "../../erasure/plan";
import { entriesWithBlobs } from "../../ithz/erasures";
import { findCase } from "../../lookup";
import { signNote } from "../../people/notes";
import type { Handlers } from "../handler";
import { summaryOf } from "../views/cases";

const noteViewOf = (state: StateReader, note: NoteRecord): NoteView => ({ ...note, by: personRef(state, note.by) });

function reasonOf(statement: MotionStatement): string {
  if (statement.type === "set-retention")
    return `By the retention policy of ${count(statement.days ?? 0, "day")}: ${statement.reason}`;
  return statement.type === "erase" ? statement.reason : "";
}

function erasuresOf(state: StateReader, blobs: PlacedBlob[]): ErasureView[] {
  const views = new Map<number, ErasureView>();
  for (const blob of blobs) {
    const erasure = erasures.get(state, keyOfBlob(blob));
    if (!erasure) continue;
    const { seq, time } = erasure;
    const { statement, signatures } = motions.require(state, erasure.motion);
    const reason = reasonOf(statement);
    const by = signatures.map(({ by }) => personRef(state, by));
    views.set(seq, { seq, time, reason, by, blobs: [...(views.get(seq)?.blobs ?? []), blob] });
  }
  return [...views.values()].sort((a, b) => a.seq - b.seq);
}

export const auditHandlers: Handlers<typeof auditRoutes> = {
  getPackSources: ({ context, id }) =>
    context.store.read((state) => {
      const record = id === "current" ? inForce.get(state, ONLY) : constitutions.get(state, id);
      if (!record) throw new Refusal("not_found", "There is no such constitution.");
      const packs = Object.entries(record.packs).map(([name, hash]) => {
        return { name, source: packSources.require(state, hash) };
      });
      return { hash: record.hash, packs };
    }),

  listNotes: ({ context, id }) =>
    context.store.read((state) => {
      const notes = notesOn(findCase(state, id).id).all(state);
      return { notes: notes.sort((a, b) => a.seq - b.seq).map((note) => noteViewOf(state, note)) };
    }),

  async signNote({ context, session, id, body }) {
    const note = await signNote(context, session.person, id, body);
    return context.store.read((state) => noteViewOf(state, note));
  },

  async listErasures({ context, id }) {
    const blobs: PlacedBlob[] = [];
    for await (const entry of entriesWithBlobs(context.database, { case: id })) blobs.push(...blobsOf(entry));
    return context.store.read((state) => ({
      case: summaryOf(state, context, findCase(state, id)),
      erasures: erasuresOf(state, blobs),
    }));
  },

  previewErasure: ({ context, body }) => planErasure(context.store, body),
};
