import { RecordedState } from "@/lib/base/recorder";
import { Overlay } from "@/lib/base/state";
import type { Moment } from "@/lib/client/routes/history";
import { constitutionOf } from "@/lib/policy/constitution";
import { worldsOf } from "@/lib/policy/worlds";
import { describePath, isOfItem, type WorldChange } from "@/lib/schema/change";
import { cases } from "@/lib/schema/records/cases";
import { constitutions } from "@/lib/schema/records/governance";
import type { Context } from "../../context";
import { readCaseBlob } from "../../ithz/blobs";

/** A change to a list records only the item. The list as it stood is among what the case read. */
export async function listsBefore(
  { store, database }: Context,
  id: string,
  changes: readonly WorldChange[],
): Promise<Moment["lists"]> {
  const ofItems = changes.filter(isOfItem);
  if (ofItems.length === 0) return undefined;
  const record = await store.read((state) => cases.require(state, id));
  if (record.erased) return undefined;
  const { reads, action, facts } = (await readCaseBlob(database, record, "evidence")).value;
  const constitution = await store.read((state) =>
    constitutionOf(state, constitutions.require(state, record.constitution)),
  );
  const pack = constitution.bindingOf(record.role, action.tool, facts.mcp?.server)?.pack;
  if (!pack) return undefined;
  const seen = new RecordedState(reads);
  const worlds = worldsOf(new Overlay(seen), record.run, pack);
  return ofItems.flatMap((change) => {
    try {
      const items = worlds[change.in].read(change.path) ?? [];
      return Array.isArray(items) ? [{ name: describePath(change), items }] : [];
    } catch (error) {
      // What a result teaches the world was not read when the case was decided.
      if (seen.lacking.size > 0) return [];
      throw error;
    }
  });
}
