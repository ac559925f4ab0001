import { suggest } from "@/lib/base/suggest";
import type { PersonView } from "@/lib/client/views/people";
import { UsageError } from "./command";
import type { Session } from "./session";

export async function findPerson({ client }: Session, nameOrId: string): Promise<PersonView> {
  const people = (await client.call("listPeople")).people.filter(({ removed }) => !removed);
  const found = people.filter(({ id, name }) => id === nameOrId || name.toLowerCase() === nameOrId.toLowerCase());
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
