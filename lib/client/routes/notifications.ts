import { z } from "zod";
import { timeSchema } from "@/lib/base/schemas";
import { done, type Route } from "./route";

const destinationView = z.object({
  id: z.string(),
  kind: z.enum(["slack", "webhook", "anchor-webhook", "anchor-file"]),
  host: z.string(),
  /** For a Slack channel that gets only what waits for these groups. */
  groups: z.array(z.object({ name: z.string(), people: z.int() })).optional(),
  /** It answered 410, and gets nothing more until a test succeeds. */
  gone: z.boolean(),
  /** Messages that are yet to be delivered. */
  backlog: z.int(),
  lastSuccess: timeSchema.nullable(),
  lastFailure: z.object({ time: timeSchema, reason: z.string() }).nullable(),
});
export type DestinationView = z.infer<typeof destinationView>;

const subscriptionSchema = z.object({
  endpoint: z.url().max(4096),
  keys: z.object({
    p256dh: z.string().regex(/^B[\w-]{86}$/, "Expected 65 bytes in base64url"),
    auth: z.string().regex(/^[\w-]{22}$/, "Expected 16 bytes in base64url"),
  }),
  label: z
    .string()
    .regex(/^\P{C}{1,100}$/u, "Expected one line of up to 100 characters")
    .default("A browser"),
});
export type Subscription = z.infer<typeof subscriptionSchema>;

/** `id` is the SHA-256 of its endpoint, and `failure` why the last push failed, if it did. */
const deviceView = z.object({ id: z.string(), label: z.string(), time: timeSchema, failure: z.string().nullable() });
export type DeviceView = z.infer<typeof deviceView>;

export const notificationRoutes = {
  listDevices: {
    method: "GET",
    path: "/api/v1/devices",
    summary: "Your own devices that take pushes, and the key to subscribe with",
    access: "read",
    sight: "filtered",
    answer: z.object({ devices: z.array(deviceView), serverKey: z.string() }),
  },
  addDevice: {
    method: "POST",
    path: "/api/v1/devices",
    summary: "Have what waits for you, or concerns your own agents, pushed to a browser's subscription",
    access: "read",
    sight: "filtered",
    body: subscriptionSchema,
    answer: deviceView,
  },
  testDevice: {
    method: "POST",
    path: "/api/v1/devices/:id/test",
    summary: "Push a test to one of your own devices",
    access: "read",
    sight: "filtered",
    answer: z.object({ failure: z.string().nullable() }),
  },
  removeDevice: {
    method: "DELETE",
    path: "/api/v1/devices/:id",
    summary: "Stop pushing to one of your own devices",
    access: "read",
    sight: "filtered",
    answer: done,
  },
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
