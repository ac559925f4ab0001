import type { Someone } from "@/lib/authority/routing";
import { insightInto, seesHalt, seesWithin } from "@/lib/authority/sight";
import { Refusal } from "@/lib/base/errors";
import { COPY_MS } from "@/lib/base/limits";
import type { StateReader, Table } from "@/lib/base/state";
import { shifted } from "@/lib/base/time";
import type { EnactmentView, historyRoutes } from "@/lib/client/routes/history";
import type { Entry } from "@/lib/log/entry";
import { constitutionInForce } from "@/lib/policy/constitution";
import { isOver, partOf } from "@/lib/schema/halt";
import { changedRuns, type CaseRecord } from "@/lib/schema/records/cases";
import { amendments, firings, halts, usageOf, type HaltRecord } from "@/lib/schema/records/governance";
import type { RunRecord } from "@/lib/schema/records/runs";
import type { Context } from "../../context";
import { casesSeenBy } from "../../ithz/case-sight";
import { findEntry, listRunEntries } from "../../ithz/entries";
import { findCase, findHalt, findRun } from "../../lookup";
import { namesOfTool } from "@/lib/policy/tool-names";
import type { Handlers } from "../handler";
import { newestFirst, pageOf, parsePosition, positionIn } from "../paging";
import { enactmentViewOf, sourcesOf } from "../views/amendments";
import { haltViewOf } from "../views/halts";
import { momentsOf } from "../views/moments";
import { readingOf, stepsOf } from "../views/steps";

/** A halt on part of a run bears only on the cases that it voided, or that name its rule. */
function bearsOn({ scope, reason }: HaltRecord, record: CaseRecord): boolean {
  if (scope.kind === "tool") return namesOfTool(record.tool, record.server).includes(scope.name);
  const only = partOf(scope);
  if (!only || !isOver(scope, record)) return isOver(scope, record);
  const rules = only === "values" ? ["S-1", "S-8"] : ["S-5"];
  return record.closed ? record.closed.reason.endsWith(reason) : rules.some((rule) => record.rules.includes(rule));
}

function countsIn(state: StateReader, table: Table<number>): { name: string; count: number }[] {
  return table.keys(state).map((name) => ({ name, count: table.get(state, name) ?? 0 }));
}

async function pageOfRun(
  { store, database }: Context,
  reader: Someone,
  id: string,
  { cursor, limit }: { cursor?: string; limit: number },
): Promise<{ run: RunRecord; entries: Entry[]; next: string | null }> {
  const [run, seen] = await store.read((state) => [findRun(state, id), casesSeenBy(state, reader)] as const);
  const found = await listRunEntries(database, { run: id, seen, after: positionIn(cursor) ?? -1, limit: limit + 1 });
  const [entries, next] = pageOf(found, limit, ({ seq }) => seq);
  return { run, entries, next };
}

export const historyHandlers: Handlers<typeof historyRoutes> = {
  async listSteps({ context, session, id, query }) {
    const { run, entries, next } = await pageOfRun(context, session.person, id, query);
    const changedAt = await context.store.read((state) => changedRuns.get(state, id));
    const keptUntil = changedAt === undefined ? null : shifted(changedAt, COPY_MS);
    return { steps: await stepsOf(context, session.person, run, entries), next, keptUntil };
  },

  async listChanges({ context, session, id, query }) {
    const { entries, next } = await pageOfRun(context, session.person, id, query);
    const insight = await context.store.read((state) => insightInto(state, session.person, id));
    return { moments: await momentsOf(context, insight, entries), next };
  },

  async getStepText({ context: { store, database }, session, id }) {
    const found = await findEntry(database, parsePosition(id));
    const isSeen = found && (await store.read((state) => seesWithin(state, session.person, found.entry)));
    const reading = isSeen && (await readingOf(database, found.entry));
    if (!reading) throw new Refusal("not_found", "That entry is neither an instruction nor a read.");
    return { text: reading.text };
  },

  getHalt: ({ context, session, id }) =>
    context.store.read((state) => haltViewOf(state, findHalt(state, id), session.person)),

  listHaltsOfCase: ({ context, session, id }) =>
    context.store.read((state) => {
      const record = findCase(state, id);
      const stopped = record.closed?.time ?? record.time;
      const over = halts
        .all(state)
        .filter((halt) => {
          const { time, retracted } = halt;
          return bearsOn(halt, record) && time <= stopped && (retracted === null || retracted.time >= stopped);
        })
        .sort(newestFirst);
      return {
        halts: over
          .filter((halt) => seesHalt(state, session.person, halt))
          .map((halt) => haltViewOf(state, halt, session.person)),
      };
    }),

  listAmendments: ({ context, query: { cursor, limit, of } }) =>
    context.store.read((state) => {
      const bound = positionIn(cursor) ?? Infinity;
      const earlier = amendments.keys(state).filter((seq) => Number(seq) < bound);
      const found: EnactmentView[] = [];
      for (const key of earlier.sort((a, b) => Number(b) - Number(a))) {
        const view = enactmentViewOf(state, amendments.require(state, key));
        if (of === undefined || view.manifests.length > 0) found.push(view);
        if (found.length > limit) break;
      }
      const [views, next] = pageOf(found, limit, ({ seq }) => seq);
      return { amendments: views, next };
    }),

  getAmendmentSources: ({ context, id }) =>
    context.store.read((state) => {
      const amendment = amendments.get(state, id);
      if (!amendment) throw new Refusal("not_found", "There is no such amendment.");
      return sourcesOf(state, amendment);
    }),

  getUsage: ({ context }) =>
    context.store.read((state) => ({
      rules: countsIn(state, firings).map(({ name: key, count }) => {
        const [name = key, pack = null] = key.split("/").reverse();
        return { name, pack, count };
      }),
      roles: [...constitutionInForce(state).roles.keys()].map((name) => ({
        name,
        tools: countsIn(state, usageOf(name)),
      })),
    })),

  listObservedRoles: ({ context }) =>
    context.store.read((state) => {
      const roles = [...constitutionInForce(state).roles.values()];
      return { roles: roles.filter(({ mode }) => mode === "observe").map(({ name }) => name) };
    }),
};
