import type { Client } from "@/lib/client/client";
import { scopeOfCase } from "@/lib/client/retention";
import { move } from "@/lib/client/signing";
import { legalHoldIdOf, type LegalHoldScope } from "@/lib/schema/retention";
import { caseIdOf } from "../case-id";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { inline } from "../output";
import { findPerson } from "../people";
import { openSession } from "../session";

type Options = Partial<Record<"case" | "run" | "person" | "from" | "to", string>> & { all?: true; reason: string };

async function scopeOf(client: Client, { case: id, run, person, from, to }: Options): Promise<LegalHoldScope> {
  if (id !== undefined) return scopeOfCase(client, await caseIdOf(client, id));
  if (run !== undefined) return { kind: "run", run };
  if (person !== undefined)
    return { kind: "person", person: (await findPerson({ client }, person, { ever: true })).id };
  return from !== undefined && to !== undefined ? { kind: "period", from, to } : { kind: "all" };
}

export async function run({ options }: CommandInput<Options>): Promise<Outcome> {
  const { from, to, reason } = options;
  if ([options.case, options.run, options.person, from, options.all].filter(Boolean).length !== 1 || !from !== !to)
    throw new UsageError("Give one of --case, --run, --person and --all, or both --from and --to.");
  const session = await openSession();
  const scope = await scopeOf(session.client, options);
  const motion = await move(session, { type: "place-legal-hold", scope, reason });
  const id = legalHoldIdOf(motion.id);
  return { json: { id, scope }, text: `${inline(motion.says)}\n${id} stands until the quorum releases it.` };
}
