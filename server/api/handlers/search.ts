import { ownerOf, type Someone } from "@/lib/authority/routing";
import { Refusal } from "@/lib/base/errors";
import type { searchRoutes } from "@/lib/client/routes/search";
import { edgesOf, type CaseFilter } from "@/lib/client/routes/search-filter";
import type { FoundCase } from "@/lib/client/views/cases";
import { CASES_HEADER, casesCsv } from "@/lib/report/search-csv";
import type { CaseRecord } from "@/lib/schema/records/cases";
import { waivers } from "@/lib/schema/records/governance";
import { people } from "@/lib/schema/records/people";
import { agents } from "@/lib/schema/records/runs";
import type { Context } from "../../context";
import { caseIdsFrom } from "../../ithz/case-lists";
import { countCases, searchCases, type Search } from "../../ithz/case-search";
import { casesSeenBy } from "../../ithz/case-sight";
import { findEntry } from "../../ithz/entries";
import { readTip } from "../../ithz/tree";
import { attach, type Handlers } from "../handler";
import { positionIn } from "../paging";
import { summaryOf, waivedByOf } from "../views/cases";
import { peopleBehind } from "../views/people";

const CSV_PAGE = 500;

async function searchOf({ store }: Context, reader: Someone, filter: CaseFilter): Promise<Search> {
  const { from, to, signer, owner, group } = filter;
  if (from && to && from >= to) throw new Refusal("bad_request", "The period ends before it begins.");
  return store.read((state) => {
    for (const [name, id] of Object.entries({ signer, owner }))
      if (id && !people.get(state, id)) throw new Refusal("bad_request", `${name}: Nobody has the id ${id}.`);
    const signed = signer ? waivers.all(state).map((waiver) => ({ ...waiver, by: peopleBehind(state, waiver) })) : [];
    const keys = (owner ?? group) ? agents.all(state) : [];
    return {
      ...filter,
      seen: casesSeenBy(state, reader),
      waivers: signed.filter(({ by }) => by.some(({ id }) => id === signer)).map(({ id }) => id),
      ownersAgents: keys.filter((key) => key.owner === owner).map(({ id }) => id),
      groupsAgents: keys.filter(({ id }) => group && ownerOf(state, id)?.groups?.includes(group)).map(({ id }) => id),
    };
  });
}

function viewsOf(context: Context, records: CaseRecord[]): Promise<FoundCase[]> {
  return context.store.read((state) => {
    // Asked for at once, so that one fetch brings them all.
    waivers.requireAll(state, [...new Set(records.flatMap((record) => record.waivers))]);
    return records.map((record) => {
      const { issuedAt, expiresAt, redeemedAt = null, endedAt = null } = record.capability ?? {};
      return {
        ...summaryOf(state, context, record),
        seq: record.seq,
        destructive: record.destructive,
        waivedBy: waivedByOf(state, record),
        lifecycle: issuedAt && expiresAt ? { issuedAt, expiresAt, redeemedAt, endedAt } : null,
      };
    });
  });
}

async function* csvOf(context: Context, search: Search, signal: AbortSignal): AsyncGenerator<string> {
  yield CASES_HEADER;
  let cursor: number | undefined;
  do {
    signal.throwIfAborted();
    const { records, next } = await searchCases(context.database, search, { below: cursor, limit: CSV_PAGE });
    if (records.length > 0) yield casesCsv(await viewsOf(context, records));
    cursor = next ?? undefined;
  } while (cursor !== undefined);
}

export const searchHandlers: Handlers<typeof searchRoutes> = {
  async listCases({ context, session, query: { cursor, limit, ...filter } }) {
    const search = await searchOf(context, session.person, filter);
    const { records, next, gaveUpAt } = await searchCases(context.database, search, {
      below: positionIn(cursor),
      limit,
    });
    return {
      cases: await viewsOf(context, records),
      next: next === null ? null : String(next),
      searchedTo: gaveUpAt?.time ?? null,
    };
  },

  async listCaseIds({ context, session, query }) {
    const seen = await context.store.read((state) => casesSeenBy(state, session.person));
    return { ids: await caseIdsFrom(context.database, seen, query.prefix, query.limit) };
  },

  async exportCases({ context, session, query, headers, request: { signal } }) {
    const search = await searchOf(context, session.person, query);
    attach(headers, "countersign-cases.csv");
    return csvOf(context, search, signal);
  },

  async getActivity({ context, session, query }) {
    const { database } = context;
    const search = await searchOf(context, session.person, query);
    const first = await findEntry(database, 0);
    const from = Date.parse(search.from ?? first?.entry.time ?? context.now());
    // Another node's clock may be ahead of this one's.
    const latest = Math.max(Date.parse(context.now()), Date.parse((await readTip(database)).time));
    const edges = edgesOf(from, search.to ? Date.parse(search.to) : latest + 1);
    const times = edges.map((edge) => new Date(edge).toISOString());
    return { bars: await countCases(database, search, times) };
  },
};
