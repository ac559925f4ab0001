import { Refusal } from "@/lib/base/errors";
import { own, type JsonObject } from "@/lib/base/json";
import { suggest } from "@/lib/base/suggest";
import { typedValue } from "@/lib/client/correction";
import { signCorrection } from "@/lib/client/signing";
import { UsageError } from "./command";
import { heldCase } from "./held-case";
import { show } from "./output";
import { confirmSigning } from "./questions";
import type { Session } from "./session";
import { describeTrial } from "./text/case";

type Options = { set: string[]; reason?: string; yes?: boolean; json?: boolean };

/** Shows what the gate makes of the changes, and signs them. Returns the id of their case, which is yet to be approved. */
export async function correct(session: Session, id: string, { set, reason, yes, json }: Options): Promise<string> {
  const file = await heldCase(session, id);
  const { args } = file.evidence.value.action;
  const changes = changesIn(set, args);
  const trial = await session.client.call("tryCorrection", { id, body: { changes } });
  show(`${describeTrial(args, trial)}\n`, json);
  if (trial.decision.status !== "held")
    throw new Refusal(
      "conflict",
      `No signature can allow the changed action. Nothing was signed, and ${id} is still held.`,
    );
  if (!yes) await confirmSigning(`Close ${id} in favour of this action?`);
  return (await signCorrection(session, file, { changes, trial, reason })).id;
}

/** A misspelt name would add an argument, and leave the one that was meant as it is. */
function changesIn(set: string[], args: JsonObject): JsonObject {
  const pairs = set.map((pair) => {
    const [, name, typed = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new UsageError(`--set takes NAME=VALUE, such as amount=420, and got "${pair}".`);
    if (!Object.hasOwn(args, name))
      throw new UsageError(`The call has no argument "${name}". ${suggest(name, Object.keys(args))}`);
    return [name, typedValue(name, typed, own(args, name))] as const;
  });
  return Object.fromEntries(pairs);
}
