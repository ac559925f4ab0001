import { z } from "zod";
import { sameJson } from "@/lib/base/json";
import { GROUP_NAME } from "@/lib/base/limits";
import { shifted } from "@/lib/base/time";

export const groupSchema = z
  .string()
  .regex(GROUP_NAME, "Name a group in lower-case letters, digits, dots, dashes and underscores");
export const groupsSchema = z.array(groupSchema).max(100);

/** `after` so many minutes, the groups `to` may see, approve and reject the hold too. They never waive it. */
const escalationSchema = z.object({ after: z.number().positive(), to: z.array(z.string()) });
type Escalation = z.infer<typeof escalationSchema>;

/** Who may clear a hold, as its rule or its role says. What neither says is missing. */
export const routingShape = {
  approvers: z.array(z.string()).optional(),
  /** Where missing, whoever may approve may also waive. */
  waivedBy: z.array(z.string()).optional(),
  /** False: never the agent's owner. */
  selfApproval: z.literal(false).optional(),
  escalate: escalationSchema.optional(),
};

/** One demand for signatures. A case is cleared when all of its demands are met. */
export const routeSchema = z.object({ ...routingShape, approvals: z.int().optional() });
export type Route = z.infer<typeof routeSchema>;
type Routing = Omit<Route, "approvals">;

export const isRouted = ({ approvers, waivedBy, selfApproval, escalate }: Routing): boolean =>
  approvers !== undefined || waivedBy !== undefined || selfApproval === false || escalate !== undefined;

type Written = { approvers?: string[]; waivedBy?: string[]; selfApproval?: boolean; escalate?: Escalation };

/** A rule's word comes before its role's. Only the fields that say something are there. */
export function routingOf(rule: Written | undefined, role?: Written): Routing {
  const approvers = rule?.approvers ?? role?.approvers;
  // A rule that names its approvers is not the role's to have waived or taken over by others.
  const waivedBy = rule?.waivedBy ?? (rule?.approvers ? undefined : role?.waivedBy);
  const escalate = rule?.escalate ?? (rule?.approvers ? undefined : role?.escalate);
  const isBarred = rule?.selfApproval === false || role?.selfApproval === false;
  return {
    ...(approvers && { approvers }),
    ...(waivedBy && { waivedBy }),
    ...(isBarred && { selfApproval: false }),
    ...(escalate && { escalate }),
  };
}

/** The distinct demands of a case's holds. Nothing where no pack routes any of them. */
export function routesOf(holds: readonly Route[]): Route[] | undefined {
  if (!holds.some(isRouted)) return undefined;
  const routes = holds.map((hold): Route => ({ ...routingOf(hold), approvals: hold.approvals ?? 1 }));
  return [...new Map(routes.map((route) => [JSON.stringify(route), route])).values()];
}

/** The groups that a case's holds are sent to. */
export const groupsIn = (routes: readonly Routing[] = []): string[] => [
  ...new Set(routes.flatMap(({ approvers = [], waivedBy = [] }) => [...approvers, ...waivedBy])),
];

/** A case's escalations, each with its time, the soonest first. Those of one time are one. */
export function escalationsOf({
  routes = [],
  time,
  heldSince = time,
}: {
  routes?: readonly Routing[];
  time: string;
  heldSince?: string;
}): (Escalation & { at: string })[] {
  const all = routes.flatMap(({ escalate }) => escalate ?? []);
  return [...new Set(all.map(({ after }) => after))]
    .sort((a, b) => a - b)
    .map((after) => ({
      after,
      to: [...new Set(all.flatMap((one) => (one.after === after ? one.to : [])))],
      at: shifted(heldSince, Math.ceil(after * 60_000)),
    }));
}

/** The groups that a hold has escalated to. `escalated` is the `after` of its latest escalation. */
export const escalatedTo = (routes: readonly Routing[] = [], escalated = 0): string[] => [
  ...new Set(routes.flatMap(({ escalate }) => (escalate && escalate.after <= escalated ? escalate.to : []))),
];

/** Whether the first lets nobody in whom the second does not, and nobody sooner. */
export const escalatesWithin = (some: Escalation | undefined, all: Escalation | undefined): boolean =>
  !some || (all !== undefined && some.after >= all.after && some.to.every((group) => all.to.includes(group)));

/** The groups that a pack shows a case to: those that sign it, and those that it names to see it. */
export const audienceOf = ({
  routes,
  seenBy = [],
  escalated,
}: {
  routes?: readonly Routing[];
  seenBy?: readonly string[];
  escalated?: number;
}): string[] => [...new Set([...groupsIn(routes), ...escalatedTo(routes, escalated), ...seenBy])];

/** Whether a correction keeps its case's clock: it escalates, and only where and as the first did. */
export function escalatesAlike(corrected: readonly Routing[] = [], first: readonly Routing[] = []): boolean {
  const escalating = corrected.filter(({ escalate }) => escalate);
  return (
    escalating.length > 0 && escalating.every((one) => first.some((was) => sameJson(routingOf(one), routingOf(was))))
  );
}
