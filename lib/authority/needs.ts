import { Refusal } from "@/lib/base/errors";
import { GRANT_MS, MOTION_MS, UNTIL_REVOKED } from "@/lib/base/limits";
import { ONLY, type StateReader } from "@/lib/base/state";
import { suggest } from "@/lib/base/suggest";
import { ESCALATION } from "@/lib/judge/escalation";
import { previewAmendment } from "@/lib/policy/amendment";
import { constitutionInForce, grants, type Binding } from "@/lib/policy/constitution";
import { may, whoMay, type Power } from "@/lib/schema/person";
import { halts, ledger, type HaltRecord } from "@/lib/schema/records/governance";
import { keys, people, type MotionRecord, type PersonRecord } from "@/lib/schema/records/people";
import { agents } from "@/lib/schema/records/runs";
import { routingOf } from "@/lib/schema/routing";
import type { MotionOf, MotionStatement, Signed } from "@/lib/schema/statement";
import { peopleSigning, requirePasskey, requirePower } from "./holder";
import { isOpenTo, isScoped, ownerOf, whyNot } from "./routing";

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
  /** Why a person who has the power still has no say in it. */
  bars?: (person: PersonRecord) => string | undefined;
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
    case "retract":
      return { ...governed, concerns: retractsAlone(state, halts.get(state, statement.halt))?.id };
    case "set-groups":
      if (people.get(state, statement.person)?.vouched)
        throw new Refusal("conflict", "This person's groups come from single sign-on. Change them at the provider.");
      return governed;
    case "trust-provider":
    case "drop-provider":
    case "set-quorum":
    case "rotate-server-key":
    case "erase":
    case "set-retention":
    case "release-legal-hold":
      return governed;
    case "place-legal-hold":
      return { power: "preserve", counts: "preserve", needed: 1 };
    case "amend":
      return {
        power: "propose",
        ...(loosens(state, statement) ? { needed: quorum } : { needed: 0, counts: "propose" }),
      };
    case "waive":
      return { power: "approve", counts: "approve", ...waiverNeeds(state, statement, now) };
    case "permit":
      // A permit outranks the packs' forbids.
      bindingFor(state, statement, now);
      return governed;
    case "create-agent-key":
      return { power: "connect", counts: "connect", needed: 1, bars: (person) => whyNoKey(state, person, statement) };
  }
}

/** The owner of the one agent that a halt stops, where the role leaves its ordinary holds to them. */
export function retractsAlone(state: StateReader, halt: HaltRecord | undefined): PersonRecord | undefined {
  const owner = halt?.agent === undefined ? undefined : ownerOf(state, halt.agent);
  if (!owner || halt?.agent === undefined) return undefined;
  const role = constitutionInForce(state).roles.get(agents.require(state, halt.agent).role);
  const ordinary = { risk: "low", rules: [], approvals: 1, routes: [routingOf(role)], owner } as const;
  return role && !whyNot(state, owner, "approve", ordinary) ? owner : undefined;
}

function whyNoKey(state: StateReader, person: PersonRecord, key: MotionOf<"create-agent-key">): string | undefined {
  if (may(person.kind, "govern")) return undefined;
  if (key.owner !== person.id) return `A shared key, or one for someone else, takes ${whoMay("govern")}.`;
  const open = [...constitutionInForce(state).roles.values()].filter((role) => isOpenTo(role, person));
  if (open.some(({ name }) => name === key.role)) return undefined;
  const others = open.length > 0 ? `Yours are: ${open.map(({ name }) => name).join(", ")}.` : "None is yet.";
  return `The role ${key.role} is not open to you. ${others} A pack opens a role with "openTo".`;
}

function loosens(state: StateReader, { pack, base, source }: MotionOf<"amend">): boolean {
  const preview = previewAmendment(state, source === null ? { remove: pack } : { source, file: pack });
  if (preview.pack !== pack)
    throw new Refusal("bad_request", `The motion names "${pack}" and holds "${preview.pack}".`);
  if (preview.base !== base) throw new Refusal("conflict", `The pack "${pack}" has changed since this was drafted.`);
  return preview.loosens;
}

/** Refuses a waiver or a permit that could never apply, since its signer would believe that it did. */
export function bindingFor(state: StateReader, statement: MotionOf<"waive" | "permit">, now: string): Binding {
  const { role: name, tool, expiresAt } = statement;
  const constitution = constitutionInForce(state);
  const role = constitution.roles.get(name);
  if (!role) throw new Refusal("not_found", `There is no role "${name}". ${suggest(name, constitution.roles.keys())}`);
  if (!grants(role, tool)) {
    throw new Refusal("not_found", `The role ${name} has no tool "${tool}". ${suggest(tool, role.tools)}`);
  }
  const left = Date.parse(expiresAt) - Date.parse(now);
  const isForProject = statement.type === "waive" && statement.effects && statement.workspace !== undefined;
  if (left <= 0 || (left > GRANT_MS && !(isForProject && expiresAt === UNTIL_REVOKED)))
    throw new Refusal("bad_request", "It must expire within the next 90 days.");
  return constitution.bind(role, tool);
}

/** A waiver takes as many people as the holds that it lifts. */
function waiverNeeds(
  state: StateReader,
  statement: MotionOf<"waive">,
  now: string,
): Required<Pick<Needs, "needed" | "passkeys" | "bars">> {
  const { tool, rules, packs, role } = bindingFor(state, statement, now);
  const approvals = new Map<string, number>([
    ...["C-3", ...Object.keys(ESCALATION)].map((rule) => [rule, 1] as const),
    ["C-5", tool?.risk === "critical" ? 2 : 1],
  ]);
  for (const rule of rules.filter(({ then }) => then === "hold" || then === "note")) {
    approvals.set(rule.id, Math.max(approvals.get(rule.id) ?? 1, rule.approvals ?? 1));
  }
  const needed = statement.rules.map((rule) => {
    const people = approvals.get(rule);
    if (people !== undefined) return people;
    const never = "A waiver lifts holds, and never a denial or a halt.";
    throw new Refusal(
      "bad_request",
      `No rule "${rule}" holds ${statement.tool}. ${never} ${suggest(rule, approvals.keys())}`,
    );
  });
  const passkeys = packs.some(({ source }) => source.passkeys);
  // Whose agents it then covers is asked of each case. Here a signature is refused only if it could never count.
  const routes = statement.rules.flatMap((id) => {
    const written = rules.filter((rule) => rule.id === id);
    const approvals = needed[statement.rules.indexOf(id)];
    return (written.length > 0 ? written : [undefined]).map((rule) => ({ ...routingOf(rule, role), approvals }));
  });
  const bars = (person: PersonRecord): string | undefined => {
    const owner = person.kind === "member" ? person : undefined;
    return whyNot(state, person, "waive", { risk: tool?.risk ?? "low", rules: [], approvals: 1, routes, owner });
  };
  return { needed: Math.max(...needed), passkeys, bars };
}

/** Refuses a signature on a motion from someone who has no say in it. */
export function requireSay(person: PersonRecord, signed: Signed, needs: Needs, isFirst: boolean): void {
  if (needs.concerns === person.id) return;
  if (needs.needed === Infinity) throw new Refusal("forbidden", "People add only their own keys.");
  requirePower(person, isFirst ? needs.power : (needs.counts ?? "govern"));
  const bar = needs.bars?.(person);
  if (bar !== undefined) throw new Refusal("forbidden", bar);
  if (needs.passkeys) requirePasskey(signed);
}

/** As `motion.carried` records it. A motion that no quorum can carry takes the one person whom it concerns. */
export const signaturesNeeded = ({ needed }: Needs): number => (needed === Infinity ? 1 : needed);

export const hasLapsed = (motion: MotionRecord, now: string): boolean =>
  Date.parse(now) - Date.parse(motion.time) > MOTION_MS;

export function missingFrom(state: StateReader, motion: MotionRecord, needs: Needs): number {
  const signers = peopleSigning(state, motion.signatures);
  if (signers.some(({ id }) => id === needs.concerns)) return 0;
  const lacksOwner = needs.needsOwner === true && !signers.some(({ kind }) => kind === "owner");
  // Even a narrowing binds every team, so one team's approver does not make it alone.
  const lacksWholeView = needs.needed === 0 && signers.every(isScoped);
  return Math.max(
    needs.needed - signers.filter(({ kind }) => may(kind, needs.counts ?? "govern")).length,
    lacksOwner || lacksWholeView ? 1 : 0,
  );
}
