import { z } from "zod";
import { timeSchema } from "@/lib/base/schemas";
import type { Route } from "./route";

const streamView = z.object({
  id: z.enum(["stream-webhook", "stream-otlp"]),
  host: z.string(),
  /** The first entry that has not arrived. */
  next: z.int(),
  /** How many entries wait, and the time of the oldest. */
  behind: z.int(),
  waitingSince: timeSchema.nullable(),
  lastSuccess: timeSchema.nullable(),
  lastFailure: z.object({ time: timeSchema, reason: z.string() }).nullable(),
});
export type StreamView = z.infer<typeof streamView>;

export const streamRoutes = {
  listStreams: {
    method: "GET",
    path: "/api/v1/streams",
    summary: "Where the ledger is streamed, and how far each stream has got",
    access: "read",
    sight: "whole",
    answer: z.object({ streams: z.array(streamView) }),
  },
  restartStream: {
    method: "POST",
    path: "/api/v1/streams/:id/restart",
    summary: "Have a stream go on from this entry, at once",
    access: "govern",
    sight: "whole",
    body: z.strictObject({ from: z.int().min(0) }),
    answer: streamView,
  },
} as const satisfies Record<string, Route>;
