import { z } from "zod";
import type { Route } from "./route";

export const upstreamRoutes = {
  listUpstreams: {
    method: "GET",
    path: "/api/v1/upstreams",
    summary: "The hosted gateway's upstreams. Each `url` speaks MCP over Streamable HTTP, and takes an agent key.",
    access: "read",
    answer: z.object({
      upstreams: z.array(
        z.object({
          name: z.string(),
          url: z.string(),
          /** Null for every role. */
          roles: z.array(z.string()).nullable(),
          /** How many of its tools are pinned. */
          pinned: z.int(),
        }),
      ),
    }),
  },
} as const satisfies Record<string, Route>;
