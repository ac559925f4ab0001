import type { StateReader } from "@/lib/base/state";
import { cases, type Hold } from "@/lib/schema/records/cases";
import type { WaiverRecord } from "@/lib/schema/records/governance";
import { motions, type PersonRecord } from "@/lib/schema/records/people";
import type { Signed } from "@/lib/schema/statement";
import { termsOfRow, type SharedKey } from "./agentteams";
import { peopleSigning } from "./holder";
import { countFor, type Routed } from "./routing";
import { signedFor } from "./same-act";
import { lifts, type HeldCase, type WaiverTerms } from "./waiver-scope";
import { describeWaiver } from "./waiver-wording";

/** What the server and a verifier know in different ways. */
type WaiverChecks = {
  sharedKey?: SharedKey;
  /** The digest of the case that a waiver was made from. The default is that of the case's record. */
  digestOf?: (id: string) => string | undefined;
};

export function termsOfWaiver(state: StateReader, waiver: WaiverRecord, checks: WaiverChecks = {}): WaiverTerms {
  if (waiver.kind !== "signed") return termsOfRow(state, waiver, checks.sharedKey);
  const motion = motions.require(state, waiver.motion);
  const { statement, signatures } = motion;
  if (statement.type !== "waive") throw new Error(`The motion of ${waiver.id} is no waiver.`);
  const { digestOf = (id: string): string | undefined => cases.get(state, id)?.digest } = checks;
  const digest = statement.case === null || statement.effects ? undefined : digestOf(statement.case);
  return {
    get says() {
      return describeWaiver(statement);
    },
    reason: statement.reason,
    case: statement.case,
    by: signatures.map(({ by }) => by),
    signatures: signedFor(motion),
    isLegible: true,
    countsFor: (role) => role === statement.role,
    lifts: (held, hold, signers) => lifts({ ...statement, digest }, signers, held, hold),
    weightIn({ tool, server, run, rules }, signers) {
      const isFor =
        statement.tool === tool && (statement.server ?? server) === server && (statement.run ?? run) === run;
      return isFor && statement.rules.some((rule) => rules.includes(rule)) ? signers : 0;
    },
  };
}

/** Those of the waivers that together lift every hold of the case now, or nothing if some hold would stand. */
export function coverOf(
  state: StateReader,
  now: string,
  checks: WaiverChecks,
  held: HeldCase & Routed,
  offered: WaiverRecord[],
): string[] | undefined {
  const lifted = offered
    .filter(({ revoked, expiresAt }) => !revoked && expiresAt > now)
    .map((waiver) => {
      const terms = termsOfWaiver(state, waiver, checks);
      const signers = standingSigners(state, terms.signatures, held.passkeys);
      const isLifted = (hold: Hold): boolean => terms.lifts(held, hold, countFor(state, signers, "waive", held, hold));
      const holds = terms.countsFor(held.role) ? held.holds.filter(isLifted) : [];
      return { id: waiver.id, holds };
    })
    // The widest first, so that no use is spent on a waiver that another makes needless.
    .sort((a, b) => b.holds.length - a.holds.length);
  const chosen = held.holds.map((hold) => lifted.find(({ holds }) => holds.includes(hold))?.id);
  return chosen.every((id) => id !== undefined) ? [...new Set(chosen)] : undefined;
}

export function standingSigners(state: StateReader, signatures: Signed[], passkeysOnly: boolean): PersonRecord[] {
  return peopleSigning(
    state,
    signatures.filter(({ signature }) => !passkeysOnly || signature.kind === "passkey"),
  );
}
