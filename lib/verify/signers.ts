import type { Entry } from "@/lib/log/entry";
import { grantIdOf } from "@/lib/schema/statement";

/** Follows the headers, to tell on whose signatures a case rests. The writer and the reader of a bundle both go by it. */
export class Signers {
  private readonly ofWaivers = new Map<unknown, string[]>();

  /** Who signed in this entry of a case, or signed the waivers that it draws on. */
  take({ type, by, act, motion, waivers }: Entry): string[] {
    if (type === "case.cleared" && Array.isArray(waivers)) return waivers.flatMap((id) => this.ofWaivers.get(id) ?? []);
    if (by === undefined) return [];
    if (type === "motion.signed" && act === "waive") {
      const id = grantIdOf("waiver", String(motion));
      this.ofWaivers.set(id, [...(this.ofWaivers.get(id) ?? []), by]);
    }
    return type === "case.signed" || type === "case.noted" ? [by] : [];
  }
}
