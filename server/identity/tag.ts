import { createHmac } from "node:crypto";
import type { Tag } from "@/lib/analysis/scan/secrets/traces";

export function tagWith(markerKey: string): Tag {
  return (secret) => createHmac("sha256", markerKey).update(secret).digest("hex");
}
