import type { PersonKind } from "@/lib/schema/person";
import type { CommandInput, Outcome } from "../command";
import { offerCode } from "../motion";
import { openSession } from "../session";

export async function run({ options }: CommandInput<{ as: PersonKind; group?: string[] }>): Promise<Outcome> {
  return offerCode(await openSession(), { as: options.as, groups: options.group });
}
