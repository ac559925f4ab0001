import { z } from "zod";
import { timeSchema } from "@/lib/base/schemas";
import type { Route } from "./route";

const destinationView = z.object({
  id: z.string(),
  kind: z.enum(["slack", "webhook", "anchor-webhook", "anchor-file"]),
  host: z.string(),
  /** It answered 410, and gets nothing more until a test succeeds. */
  gone: z.boolean(),
  /** Messages that are yet to be delivered. */
  backlog: z.int(),
  lastSuccess: timeSchema.nullable(),
  lastFailure: z.object({ time: timeSchema, reason: z.string() }).nullable(),
});
export type DestinationView = z.infer<typeof destinationView>;

export const notificationRoutes = {
  listDestinations: {
    method: "GET",
    path: "/api/v1/destinations",
    summary: "Where holds, halts and checkpoints are sent, and how that is going",
    access: "read",
    sight: "whole",
    answer: z.object({ destinations: z.array(destinationView) }),
  },
  testDestination: {
    method: "POST",
    path: "/api/v1/destinations/:id/test",
    summary: "Send a test message now",
    access: "halt",
    sight: "whole",
    answer: z.object({ failure: z.string().nullable() }),
  },
} as const satisfies Record<string, Route>;
