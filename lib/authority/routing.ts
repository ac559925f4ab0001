import type { StateReader } from "@/lib/base/state";
import type { Risk } from "@/lib/schema/action";
import { PIN_RULE } from "@/lib/schema/decision";
import { may, whoMay } from "@/lib/schema/person";
import { people, type PersonRecord } from "@/lib/schema/records/people";
import { agents } from "@/lib/schema/records/runs";
import { audienceOf, escalatedTo, type Route } from "@/lib/schema/routing";
import { hasKey } from "./holder";

// Who may clear a held case. The server, the broker and the offline verifier all ask here.

export type Someone = Pick<PersonRecord, "id" | "kind" | "groups">;

/** `escalated` is how far the hold had escalated when they signed it. Without it, they would sign now. */
export type Signer = Someone & { escalated?: number };

/** As much of a case as says who may clear it. Its header has all of this but the owner. */
export type Routed = {
  risk: Risk;
  rules: readonly string[];
  approvals: number;
  routes?: readonly Route[];
  seenBy?: readonly string[];
  /** The `after` of its latest escalation. */
  escalated?: number;
  court?: unknown;
  /** Whose own agent proposed it. Nobody's, for a shared key. */
  owner: Someone | undefined;
};

type Act = "approve" | "waive";

/** A member, or an approver in some group, has a say over part of the company. Everyone else has over all of it. */
export const isScoped = ({ kind, groups = [] }: Someone): boolean =>
  kind === "member" || (kind === "approver" && groups.length > 0);

export const isInAny = ({ groups = [] }: Someone, named: readonly string[]): boolean =>
  named.some((group) => groups.includes(group));

/** Whether an agent falls to this person where no pack names anyone: it is their own, their team's or no team's. */
export function looksAfter(person: Someone, owner: Someone | undefined): boolean {
  if (!isScoped(person) || person.id === owner?.id) return true;
  return person.kind !== "member" && (!owner?.groups?.length || isInAny(person, owner.groups));
}

/** A pack's `seenBy` keeps a case from every approver but its agent's owner and the groups that it is sent to. */
export const isHiddenFrom = (
  person: Someone,
  held: Pick<Routed, "routes" | "seenBy" | "escalated" | "owner">,
): boolean =>
  held.seenBy !== undefined &&
  person.kind === "approver" &&
  person.id !== held.owner?.id &&
  !isInAny(person, audienceOf(held));

/** Whether they may connect an agent of their own under a role. */
export const isOpenTo = ({ openTo = [] }: { openTo?: readonly string[] }, person: Someone): boolean =>
  may(person.kind, "govern") || (may(person.kind, "connect") && (openTo.includes("*") || isInAny(person, openTo)));

export function ownerOf(state: StateReader, agent: string): PersonRecord | undefined {
  const { owner, shared } = agents.require(state, agent);
  return shared ? undefined : people.require(state, owner);
}

export const routedOf = <C extends Omit<Routed, "owner"> & { agent: string }>(
  state: StateReader,
  record: C,
): C & Routed => ({ ...record, owner: ownerOf(state, record.agent) });

export const routesIn = ({ routes, approvals }: Routed): readonly Route[] => routes ?? [{ approvals }];

const isGrave = ({ risk }: Routed): boolean => risk === "high" || risk === "critical";

export const listed = (groups: readonly string[]): string =>
  new Intl.ListFormat("en-GB", { type: "disjunction" }).format(groups);

const namedFor = (act: Act, { approvers, waivedBy }: Route): string[] | undefined =>
  act === "waive" ? (waivedBy ?? approvers) : approvers;

/** Why this person's signature does not count towards one demand, if it does not. */
function whyBarred(person: Signer, act: Act, held: Routed, route: Route): string | undefined {
  const named = namedFor(act, route);
  const isOwn = person.id === held.owner?.id;
  const escalated = act === "approve" ? (person.escalated ?? held.escalated) : 0;
  const second = escalatedTo([route], escalated);
  const isSecond = isInAny(person, second);
  if (!may(person.kind, "approve")) return `Only ${whoMay("approve")} can sign.`;
  if (named?.length === 0) return "A pack in force lets nobody waive this.";
  if (named && !isSecond && !isInAny(person, named))
    return `Only someone in ${listed([...named, ...second])} can ${act} this.`;
  if (isHiddenFrom(person, { ...held, escalated })) return "A pack in force keeps this case from you.";
  if (isOwn && route.selfApproval === false) return "A pack in force lets nobody clear this for their own agent.";
  if (person.kind !== "member") {
    // Whoever a case is sent to judges all of it, so they also answer its holds that name nobody.
    const sentTo = routesIn(held).flatMap((other) => [
      ...(namedFor(act, other) ?? []),
      ...escalatedTo([other], escalated),
    ]);
    return named || isInAny(person, sentTo) || looksAfter(person, held.owner)
      ? undefined
      : "This is another team's agent.";
  }
  if (!isOwn) return "A member clears only their own agents' holds.";
  // A tool's definition is accepted for every agent that shares its server.
  const isOrdinary = !isGrave(held) && !held.court && (route.approvals ?? 1) === 1 && !held.rules.includes(PIN_RULE);
  return isOrdinary ? undefined : "This is more than an ordinary hold, so an approver must clear it.";
}

/** Those who could count towards one demand, now or once it has escalated, whether or not they have signed. */
function eligible(state: StateReader, act: Act, held: Routed, route: Route): PersonRecord[] {
  const later = { ...held, escalated: Infinity };
  const acts: Act[] = route.escalate ? [act, "approve"] : [act];
  return people
    .all(state)
    .filter((person) => acts.some((one) => !whyBarred(person, one, later, route)) && hasKey(state, person));
}

function wouldBeAlone(state: StateReader, person: Someone, act: Act, held: Routed, route: Route): boolean {
  const isOwnGrave = isGrave(held) && person.id === held.owner?.id;
  return isOwnGrave && eligible(state, act, held, route).some(({ id }) => id !== person.id);
}

/** How many of these signers count towards one demand. At high risk, the agent's owner is never the only one. */
export function countFor(state: StateReader, signers: readonly Signer[], act: Act, held: Routed, route: Route): number {
  const counted = signers.filter((person) => !whyBarred(person, act, held, route));
  const [first, second] = new Map(counted.map((person) => [person.id, person])).values();
  if (first && !second && (route.approvals ?? 1) === 1 && wouldBeAlone(state, first, act, held, route)) return 0;
  return new Set(counted.map(({ id }) => id)).size;
}

/** The demands that these approvals leave open, each with the signatures that it still lacks. */
export function unmetBy(state: StateReader, signers: readonly Signer[], held: Routed): Route[] {
  return routesIn(held)
    .map((route) => ({
      ...route,
      approvals: (route.approvals ?? 1) - countFor(state, signers, "approve", held, route),
    }))
    .filter(({ approvals }) => approvals > 0);
}

/** Why this person's signature would help with none of these demands, if it would not. */
export function whyNot(
  state: StateReader,
  person: Someone,
  act: Act,
  held: Routed,
  routes = routesIn(held),
): string | undefined {
  const reasons = routes.map(
    (route) =>
      whyBarred(person, act, held, route) ??
      (countFor(state, [person], act, held, route) === 0
        ? "This is your own agent and the risk is high, so someone else must clear it."
        : undefined),
  );
  return reasons.includes(undefined) ? undefined : reasons[0];
}

/** An agent's owner can always refuse it something. */
export function whyNotReject(state: StateReader, person: Someone, held: Routed): string | undefined {
  return person.id === held.owner?.id && may(person.kind, "approve")
    ? undefined
    : whyNot(state, person, "approve", held);
}

/** Everyone, or everyone of `among`, whose signature would bring the case closer to running. */
export function awaited(
  state: StateReader,
  signers: readonly Signer[],
  held: Routed,
  among = people.all(state),
): PersonRecord[] {
  const open = routesIn(held).filter(
    (route) => countFor(state, signers, "approve", held, route) < (route.approvals ?? 1),
  );
  return among.filter((person) => {
    // One who signed for another demand before this one escalated to them signs again.
    const signed = signers.find(({ id }) => id === person.id);
    const wanting = open.filter((route) => !signed || whyBarred(signed, "approve", held, route));
    const canSign = hasKey(state, person) && !person.lapsed;
    return wanting.length > 0 && canSign && !whyNot(state, person, "approve", held, wanting);
  });
}

/** "one person in finance, and 2 people in security or platform" */
export function describeRoutes(routes: readonly Route[], escalated?: number): string {
  const isMetAlong = ({ approvers, approvals = 1 }: Route): boolean =>
    !approvers && routes.some((other) => other.approvers && (other.approvals ?? 1) >= approvals);
  const each = routes
    .filter((route) => !isMetAlong(route))
    .map((route) => {
      const { approvals = 1 } = route;
      const approvers = route.approvers && [...new Set([...route.approvers, ...escalatedTo([route], escalated)])];
      return `${approvals === 1 ? "one person" : `${approvals} people`}${approvers ? ` in ${listed(approvers)}` : ""}`;
    });
  return [...new Set(each)].join(", and ");
}
