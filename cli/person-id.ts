import type { Client } from "@/lib/client/client";
import { UsageError } from "./command";

/** By name or id, also of someone who has been removed. */
export async function personId(client: Client, given: string): Promise<string> {
  const { people } = await client.call("listPeople");
  const named = people.filter(({ id, name }) => id === given || name.toLowerCase() === given.toLowerCase());
  if (named.length > 1) throw new UsageError(`Several people have that name: ${named.map(({ id }) => id).join(", ")}.`);
  if (!named[0]) throw new UsageError(`Nobody has the name or id "${given}".`);
  return named[0].id;
}
