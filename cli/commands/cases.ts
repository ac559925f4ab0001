import { pipeline } from "node:stream/promises";
import { clip, count } from "@/lib/base/text";
import type { Client } from "@/lib/client/client";
import { rangeOf, type CaseFilter, type Period } from "@/lib/client/routes/search-filter";
import type { FoundCase } from "@/lib/client/views/cases";
import { outcomeOf } from "@/lib/report/search-csv";
import { caseIdOf } from "../case-id";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { download, saveDownload } from "../files/download";
import { outputPath } from "../files/save";
import { WHOSE_HEADS, whoseCells } from "../holds";
import { table } from "../output";
import { findPerson } from "../people";
import { openSession } from "../session";

type Options = Omit<CaseFilter, "destructive"> & {
  destructive?: true;
  period?: Period;
  limit: number;
  csv?: true;
  out?: string;
};

export async function run({ options }: CommandInput<Options>): Promise<Outcome | undefined> {
  const { json, csv, out, limit, period, signer, owner, destructive, ...given } = options;
  if (csv && json && out === undefined) throw new UsageError("With --json, name a file for the CSV with --out.");
  const session = await openSession();
  const { client } = session;
  const filter: CaseFilter = {
    ...given,
    ...(period && rangeOf(period, Date.parse((await client.call("getInstance")).now))),
    case: given.case && (await caseIdOf(client, given.case)),
    destructive: destructive && "true",
    signer: signer && (await findPerson(session, signer, { ever: true })).id,
    owner: owner && (await findPerson(session, owner, { ever: true })).id,
  };
  if (out !== undefined) {
    const path = await outputPath(out);
    return saveDownload(await client.send("exportCases", { query: filter }), out, path);
  }
  if (!csv) return list(client, filter, limit);
  await pipeline(download(await client.send("exportCases", { query: filter })), process.stdout, { end: false });
  return undefined;
}

async function list(client: Client, filter: CaseFilter, limit: number): Promise<Outcome> {
  const found: FoundCase[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.call("listCases", { query: { ...filter, cursor, limit: Math.min(500, limit + 1) } });
    found.push(...page.cases);
    cursor = page.next ?? undefined;
  } while (cursor !== undefined && found.length <= limit);

  const [cases, more] = [found.slice(0, limit), found.length > limit];
  const rows = cases.map((one) => {
    return [
      one.time,
      one.id,
      ...whoseCells(one),
      one.role,
      one.state.name,
      one.state.decision,
      outcomeOf(one),
      clip(one.says, 120),
    ];
  });
  const heads = ["TIME", "CASE", ...WHOSE_HEADS, "ROLE", "STATUS", "APPROVAL", "OUTCOME", "ACTION"];
  return {
    json: { cases, more },
    text: table(heads, rows, "No case matches."),
    note: more ? `These are the newest ${count(limit, "case")}. For the rest, raise --limit or use --csv.` : undefined,
  };
}
