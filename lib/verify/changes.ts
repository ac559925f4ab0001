import { holderOf } from "@/lib/authority/holder";
import { canonical } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import { changeCountsSchema, countsOf } from "@/lib/schema/actual-changes";
import { may } from "@/lib/schema/person";
import { people } from "@/lib/schema/records/people";
import { headerOf } from "./headers";
import { procedureFault as fault, shaped, type Verified } from "./report";

const counted = changeCountsSchema.loose();

/** For an outcome, a report of changes or a dismissal. Whether the files really changed so, no bundle can show. */
export function checkChanges(state: StateReader, { entry, blobs }: Verified): void {
  const { type, by } = entry;
  if (type === "files.changed" || type === "loss.dismissed") headerOf(type, entry);
  if (by !== undefined) {
    const person = people.get(state, by);
    if (!person?.keys.some((key) => holderOf(state, key)) || !may(person.kind, "approve"))
      throw fault("The entry names someone who may not approve at this point.");
  }
  if ((entry.changed === undefined) !== (entry.blobs?.changes === undefined))
    throw fault("The entry has a list of changes without its counts, or counts without their list.");
  if (blobs.changes === undefined) return;
  const listed = countsOf(shaped(counted, blobs.changes, "format", "The list of changes"));
  if (canonical(listed) !== canonical(entry.changed))
    throw fault("The header counts other changes than its list does.");
}
