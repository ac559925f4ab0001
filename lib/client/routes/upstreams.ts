import { z } from "zod";
import { timeSchema } from "@/lib/base/schemas";
import { done, type Route } from "./route";

/** The page to which a provider sends the person back. */
export const SIGN_IN_PATH = "/settings/upstream";

const signInView = z.object({
  state: z.enum(["signed-out", "signed-in", "lapsed", "unattended"]),
  /** Who signed in, and when. */
  by: z.string().optional(),
  time: timeSchema.optional(),
});
export type SignInView = z.infer<typeof signInView>;

const field = z.string().min(1).max(8192);
const signInAnswer = z.strictObject({
  state: field,
  code: field.optional(),
  iss: field.optional(),
  error: field.optional(),
});
export type SignInAnswer = z.infer<typeof signInAnswer>;

export const upstreamRoutes = {
  listUpstreams: {
    method: "GET",
    path: "/api/v1/upstreams",
    summary: "The hosted gateway's upstreams. Each `url` speaks MCP over Streamable HTTP, and takes an agent key.",
    access: "read",
    sight: "filtered",
    answer: z.object({
      upstreams: z.array(
        z.object({
          name: z.string(),
          url: z.string(),
          /** Null for every role, but for no member's key. */
          roles: z.array(z.string()).nullable(),
          /** How many of its tools are pinned. */
          pinned: z.int(),
          /** Only for one that takes OAuth. */
          signIn: signInView.optional(),
        }),
      ),
    }),
  },
  beginUpstreamSignIn: {
    method: "POST",
    path: "/api/v1/upstreams/:id/sign-in",
    summary: "Begin an OAuth sign-in to an upstream. Open the `url` in a browser within ten minutes.",
    access: "govern",
    sight: "whole",
    answer: z.object({ url: z.string() }),
  },
  finishUpstreamSignIn: {
    method: "POST",
    path: "/api/v1/upstreams/:id/sign-in/answer",
    summary: "Finish one's own sign-in, with what the provider sent back",
    access: "govern",
    sight: "whole",
    body: signInAnswer,
    answer: done,
  },
  signOutOfUpstream: {
    method: "DELETE",
    path: "/api/v1/upstreams/:id/sign-in",
    summary: "Delete an upstream's tokens, for every node, and ask its provider to revoke them",
    access: "govern",
    sight: "whole",
    answer: done,
  },
} as const satisfies Record<string, Route>;
