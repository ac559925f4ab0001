import { clip } from "@/lib/base/text";
import type { Client } from "@/lib/client/client";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import type { Whose } from "@/lib/client/views/people";

export const WHOSE_HEADS = ["OWNER", "AGENT", "PROJECT"];

export const whoseCells = ({ owner, agentLabel, project }: Whose): string[] =>
  [owner.name, agentLabel, project ?? ""].map((cell) => clip(cell, 40));

export const HOLD_HEADS = ["CASE", ...WHOSE_HEADS, "ROLE", "SIGNED", "EXPIRES", "ACTION"];

export function holdRow(held: CaseSummaryView): string[] {
  const { id, role, signed, approvals, expiresAt, says } = held;
  return [id, ...whoseCells(held), role, `${signed} of ${approvals}`, expiresAt ?? "", clip(says, 120)];
}

export async function allHolds(
  client: Client,
  { signal, mine }: { signal?: AbortSignal; mine?: true } = {},
): Promise<CaseSummaryView[]> {
  const cases: CaseSummaryView[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.call("listHolds", { query: { cursor, limit: 500, mine: mine && "true" }, signal });
    cases.push(...page.cases);
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
  return cases;
}
