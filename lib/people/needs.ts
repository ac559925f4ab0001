import { previewAmendment } from "@/lib/constitution/preview";
import { Refusal } from "@/lib/errors";
import { ledger } from "@/lib/state/records/ledger";
import { keys, people } from "@/lib/state/records/people";
import type { StateReader } from "@/lib/state/state";
import { ONLY } from "@/lib/state/only";
import { bindingFor, waiverNeeds } from "./grant-needs";
import type { Power } from "./kind";
import type { MotionOf, MotionStatement } from "./statement";

/** Whose signatures carry a motion. */
export type Needs = {
  /** What it takes to make the motion. */
  power: Power;
  /** How many signatures carry it, and whose count: those who govern, unless said otherwise. */
  needed: number;
  counts?: Power;
  needsOwner?: boolean;
  passkeys?: boolean;
  /** This person's signature carries it alone. */
  concerns?: string;
};

/** As things now stand. The server asks before it carries a motion, and the verifier asks again. */
export function needsOf(state: StateReader, statement: MotionStatement, now: string): Needs {
  const { quorum } = ledger.require(state, ONLY);
  const governed = { power: "govern", needed: quorum } as const;
  switch (statement.type) {
    case "invite":
      return { ...governed, needsOwner: statement.as === "owner" };
    case "add-key":
      return { power: "read", needed: Infinity, concerns: statement.person };
    case "revoke-key":
      return { ...governed, concerns: keys.require(state, statement.key).person };
    case "remove-person":
      return { ...governed, needsOwner: people.require(state, statement.person).kind === "owner" };
    case "set-quorum":
    case "rotate-server-key":
    case "retract":
    case "erase":
      return governed;
    case "amend":
      return { power: "propose", needed: loosens(state, statement) ? quorum : 0 };
    case "waive":
      return { power: "approve", counts: "approve", ...waiverNeeds(state, statement, now) };
    case "permit":
      // A permit outranks the packs' forbids.
      bindingFor(state, statement, now);
      return governed;
    case "create-agent-key":
      return { power: "govern", needed: 1 };
  }
}

function loosens(state: StateReader, { pack, base, source }: MotionOf<"amend">): boolean {
  const preview = previewAmendment(state, source === null ? { remove: pack } : { source, file: pack });
  if (preview.pack !== pack)
    throw new Refusal("bad_request", `The motion names "${pack}" and holds "${preview.pack}".`);
  if (preview.base !== base) throw new Refusal("conflict", `The pack "${pack}" has changed since this was drafted.`);
  return preview.loosens;
}
