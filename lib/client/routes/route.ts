import { z } from "zod";
import type { Power } from "@/lib/schema/person";

/** Who may call: anyone, an agent key, either kind of caller, or a signed-in person with the named power. */
export type Access = "public" | "agent" | "agent-or-person" | Power;

/**
 * What a route does for a person who does not see everything.
 * - `whole`: it refuses them.
 * - `case`, `run`, `halt`: its `:id` names one, which is not found unless they see it.
 * - `filtered`: its handler leaves out what they do not see, and refuses what is not theirs to do.
 * - `common`: it tells nothing of any agent's work, so all get the same.
 */
export type RouteSight = "whole" | "case" | "run" | "halt" | "filtered" | "common";

type Callers = { access: "public" | "agent" } | { access: Exclude<Access, "public" | "agent">; sight: RouteSight };

export type Route = Callers & {
  method: "GET" | "POST" | "DELETE";
  path: string;
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodType;
} & ({ answer: z.ZodType } | { media: "text/plain" | "text/csv" | "text/event-stream" | "application/jsonl" });

export const done = z.object({ ok: z.literal(true) });

export const page = {
  /** The `next` of the page before. */
  cursor: z.string().max(80).optional(),
  limit: z.coerce.number<number>().int().min(1).max(500).default(50),
};
