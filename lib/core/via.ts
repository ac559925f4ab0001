import { z } from "zod";

/** How a run's agent reaches the gate. */
export const viaSchema = z.enum(["api", "gateway", "hook", "hosted"]);
export type Via = z.infer<typeof viaSchema>;
