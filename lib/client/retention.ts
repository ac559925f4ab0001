import { count } from "@/lib/base/text";
import type { Client } from "./client";
import type { RetentionPreview } from "./routes/retention";
import type { LegalHoldScope } from "@/lib/schema/retention";

/** What a signer is told, in the pages and on the command line alike. */
export function describePreview({ before, runs, cases, halts, kept, more }: RetentionPreview): string[] {
  const since = `${before.slice(0, 10)} ${before.slice(11, 16)} UTC`;
  const going = `${more ? "more than " : ""}${count(runs, "run")} with ${count(cases, "case")}, idle since before ${since}`;
  return [
    runs > 0
      ? `Erased at once, for good: the text of ${going}.`
      : `No run would be erased at once. It takes those idle since before ${since}.`,
    ...(halts > 0 ? [`The reasons of ${count(halts, "retracted halt")} are erased at once.`] : []),
    ...kept.map(({ because, total }) => `Kept for now (${total.toLocaleString("en")}): ${because}`),
    "An erased run takes no further call, and its cases cannot be replayed. Who did what, and when, stays.",
  ];
}

export async function scopeOfCase(client: Client, id: string): Promise<LegalHoldScope> {
  return { kind: "case", case: id, run: (await client.call("getCase", { id })).run };
}
