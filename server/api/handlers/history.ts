import type { historyRoutes } from "@/lib/client/routes/history";
import { constitutionInForce } from "@/lib/constitution/in-force";
import { covers } from "@/lib/core/halt";
import { Refusal } from "@/lib/errors";
import { amendments, firings, halts, usageOf } from "@/lib/state/records";
import type { StateReader, Table } from "@/lib/state/state";
import { findCase, findRun } from "../../core/lookup";
import { listEntries, listRunEntries } from "../../ithz/entries";
import type { Handlers } from "../handler";
import { below, newestFirst, pageOf, parsePosition } from "../paging";
import { haltViewOf } from "../views";
import { enactmentViewOf, sourcesOf } from "./enactments";
import { momentsOf } from "./moments";
import { readingOf, stepsOf } from "./steps";

function countsIn(state: StateReader, table: Table<number>): { name: string; count: number }[] {
  return table.keys(state).map((name) => ({ name, count: table.get(state, name) ?? 0 }));
}

export const historyHandlers: Handlers<typeof historyRoutes> = {
  async listSteps({ context, id, query: { cursor, limit } }) {
    const run = await context.store.read((state) => findRun(state, id));
    const after = cursor === undefined ? -1 : parsePosition(cursor);
    const found = await listRunEntries(context.database, { run: id, after, limit: limit + 1 });
    const [entries, next] = pageOf(found, limit, ({ seq }) => seq);
    return { steps: await stepsOf(context, run, entries), next };
  },

  async listChanges({ context, id, query: { cursor, limit } }) {
    await context.store.read((state) => findRun(state, id));
    const after = cursor === undefined ? -1 : parsePosition(cursor);
    const found = await listRunEntries(context.database, { run: id, after, limit: limit + 1 });
    const [entries, next] = pageOf(found, limit, ({ seq }) => seq);
    return { moments: await momentsOf(context.database, entries), next };
  },

  async getStepText({ context: { database }, id }) {
    const seq = parsePosition(id);
    const [found] = await listEntries(database, { below: seq + 1, limit: 1 });
    const reading = found?.entry.seq === seq && (await readingOf(database, found.entry));
    if (!reading) throw new Refusal("not_found", "That entry is neither an instruction nor a read.");
    return { text: reading.text };
  },

  getHalt: ({ context, id }) =>
    context.store.read((state) => {
      const halt = halts.get(state, id);
      if (!halt) throw new Refusal("not_found", "There is no such halt.");
      return haltViewOf(state, halt);
    }),

  listHaltsOfCase: ({ context, id }) =>
    context.store.read((state) => {
      const record = findCase(state, id);
      const stopped = record.closed?.time ?? record.time;
      const over = halts
        .all(state)
        .filter(({ scope, time, retracted }) => {
          return covers(scope, record) && time <= stopped && (retracted === null || retracted.time >= stopped);
        })
        .sort(newestFirst);
      return { halts: over.map((halt) => haltViewOf(state, halt)) };
    }),

  listAmendments: ({ context, query: { cursor, limit } }) =>
    context.store.read((state) => {
      const bound = below(cursor) ?? Infinity;
      const earlier = amendments.keys(state).filter((seq) => Number(seq) < bound);
      const [keys, next] = pageOf(
        earlier.sort((a, b) => Number(b) - Number(a)),
        limit,
        String,
      );
      return { amendments: amendments.requireAll(state, keys).map((one) => enactmentViewOf(state, one)), next };
    }),

  getAmendmentSources: ({ context, id }) =>
    context.store.read((state) => {
      const amendment = amendments.get(state, id);
      if (!amendment) throw new Refusal("not_found", "There is no such amendment.");
      return sourcesOf(state, amendment);
    }),

  getUsage: ({ context }) =>
    context.store.read((state) => ({
      rules: countsIn(state, firings),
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
