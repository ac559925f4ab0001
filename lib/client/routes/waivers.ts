import { z } from "zod";
import { waiverRowSchema } from "@/lib/schema/statement";
import { permitView, waiverView } from "../views/governance";
import { done, type Route } from "./route";

// Waivers and permits are made as motions.
export const waiverRoutes = {
  listWaivers: {
    method: "GET",
    path: "/api/v1/waivers",
    summary: "Waivers, newest first",
    access: "read",
    sight: "filtered",
    answer: z.object({ waivers: z.array(waiverView) }),
  },
  importWaivers: {
    method: "POST",
    path: "/api/v1/waivers",
    summary: "Take in rows of an agentteams waiver log. A row that was taken in before keeps its count.",
    access: "approve",
    sight: "whole",
    body: z.strictObject({ rows: z.array(waiverRowSchema).max(1000) }),
    answer: z.object({
      /** One for each row, in order. */
      results: z.array(z.union([z.object({ id: z.string(), known: z.boolean() }), z.object({ problem: z.string() })])),
    }),
  },
  revokeWaiver: {
    method: "DELETE",
    path: "/api/v1/waivers/:id",
    summary: "Revoke a waiver. What it cleared and is not yet redeemed can no longer run.",
    access: "halt",
    sight: "filtered",
    answer: done,
  },
  listPermits: {
    method: "GET",
    path: "/api/v1/permits",
    summary: "The signed permits in force (Tier 2)",
    access: "read",
    sight: "filtered",
    answer: z.object({ permits: z.array(permitView) }),
  },
  revokePermit: {
    method: "DELETE",
    path: "/api/v1/permits/:id",
    summary: "Revoke a permit",
    access: "halt",
    sight: "filtered",
    answer: done,
  },
} as const satisfies Record<string, Route>;
