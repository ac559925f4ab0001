import { z } from "zod";
import { GROUP_NAME } from "@/lib/base/limits";

export const groupSchema = z
  .string()
  .regex(GROUP_NAME, "Name a group in lower-case letters, digits, dots, dashes and underscores");
export const groupsSchema = z.array(groupSchema).max(100);

/** Who may clear a hold, as its rule or its role says. What neither says is missing. */
export const routingShape = {
  approvers: z.array(z.string()).optional(),
  /** Where missing, whoever may approve may also waive. */
  waivedBy: z.array(z.string()).optional(),
  /** False: never the agent's owner. */
  selfApproval: z.literal(false).optional(),
};

/** One demand for signatures. A case is cleared when all of its demands are met. */
export const routeSchema = z.object({ ...routingShape, approvals: z.int().optional() });
export type Route = z.infer<typeof routeSchema>;
export type Routing = Omit<Route, "approvals">;

export const isRouted = ({ approvers, waivedBy, selfApproval }: Routing): boolean =>
  approvers !== undefined || waivedBy !== undefined || selfApproval === false;

type Written = { approvers?: string[]; waivedBy?: string[]; selfApproval?: boolean };

/** A rule's word comes before its role's. Only the fields that say something are there. */
export function routingOf(rule: Written | undefined, role?: Written): Routing {
  const approvers = rule?.approvers ?? role?.approvers;
  // A rule that names its approvers is not the role's to have waived by others.
  const waivedBy = rule?.waivedBy ?? (rule?.approvers ? undefined : role?.waivedBy);
  const isBarred = rule?.selfApproval === false || role?.selfApproval === false;
  return { ...(approvers && { approvers }), ...(waivedBy && { waivedBy }), ...(isBarred && { selfApproval: false }) };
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

/** The groups that a pack shows a case to: those that sign it, and those that it names to see it. */
export const audienceOf = ({
  routes,
  seenBy = [],
}: {
  routes?: readonly Routing[];
  seenBy?: readonly string[];
}): string[] => [...new Set([...groupsIn(routes), ...seenBy])];
