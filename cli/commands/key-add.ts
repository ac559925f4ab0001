import type { Outcome } from "../command";
import { offerCode } from "../motion";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const session = await openSession();
  return offerCode(session, { person: session.person.id });
}
