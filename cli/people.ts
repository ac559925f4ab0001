import { suggest } from "@/lib/base/suggest";
import type { PersonView } from "@/lib/client/views/people";
import { tagOf } from "@/lib/schema/records/people";
import { UsageError } from "./command";
import type { Session } from "./session";

/** `ever` also finds those who have been removed. */
export async function findPerson(
  { client }: Pick<Session, "client">,
  nameOrId: string,
  { ever = false } = {},
): Promise<PersonView> {
  const people = (await client.call("listPeople")).people.filter(({ removed }) => ever || !removed);
  const asked = nameOrId.toLowerCase();
  const found = people.filter(
    ({ id, name }) => id === nameOrId || [asked, `${asked} (${tagOf(id)})`].includes(name.toLowerCase()),
  );
  const [person] = found;
  if (!person)
    throw new UsageError(
      `Nobody here is called "${nameOrId}". ${suggest(
        nameOrId,
        people.map(({ name }) => name),
      )}`,
    );
  if (found.length > 1)
    throw new UsageError(
      `${found.length} people are called "${nameOrId}". Give one of ${found.map(({ id }) => id).join(", ")}.`,
    );
  return person;
}
