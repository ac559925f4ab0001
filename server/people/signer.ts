import { findCredentials } from "@/lib/analysis/scan/credentials";
import { requireSigner, type KeyHolder } from "@/lib/authority/holder";
import { verifySigned } from "@/lib/authority/signature";
import { Refusal } from "@/lib/base/errors";
import type { PersonRecord } from "@/lib/schema/records/people";
import type { Signed } from "@/lib/schema/statement";
import type { Context } from "../context";

const FREE_TEXT = ["reason", "text", "source", "name", "label", "workspace", "target", "targets", "attests"];

/** A statement is stored as it was signed, so a credential in one cannot be replaced. */
export function requireStorable({ identity }: Context, { statement }: Pick<Signed, "statement">): void {
  const written = Object.entries(statement).filter(([field]) => FREE_TEXT.includes(field));
  const field = written.find(([, value]) =>
    [value].flat().some((text) => typeof text === "string" && findCredentials(text).length > 0),
  );
  if (field)
    throw new Refusal(
      "bad_request",
      `The ${field[0]} holds what looks like a credential. Take it out, and sign again.`,
    );
  if (statement.ledger !== identity.ledger) throw new Refusal("bad_signature", "This was signed for another ledger.");
}

/** Verifies a signature. With `person`, it must also be theirs: nobody hands in another's signature. */
export async function verifySigner(context: Context, signed: Signed, person?: PersonRecord): Promise<KeyHolder> {
  requireStorable(context, signed);
  const holder = await context.store.read((state) => requireSigner(state, signed));
  if (!(await verifySigned(signed, holder.key.enrolment.statement.key))) {
    throw new Refusal("bad_signature", "The signature does not match the statement and the key.");
  }
  if (person && person.id !== holder.person.id) {
    throw new Refusal("bad_signature", `This key is ${holder.person.name}'s, and ${person.name} is signed in.`);
  }
  return holder;
}
