import { Refusal } from "@/lib/base/errors";
import type { Someone } from "@/lib/authority/routing";
import type { overviewRoutes } from "@/lib/client/routes/overview";
import type { FiguresView } from "@/lib/client/views/overview";
import { figureSchema } from "@/lib/schema/records/figures";
import { personRef } from "@/lib/schema/records/people";
import { agents } from "@/lib/schema/records/runs";
import type { Context } from "../../context";
import { casesSeenBy } from "../../ithz/case-sight";
import { rankQuestions, tallyCases, type Span, type Tally } from "../../ithz/figures";
import { suggestFor } from "../../suggest/suggest";
import type { Handlers } from "../handler";

const MAX_INTERRUPTIONS = 100;

async function spanOf({ store }: Context, reader: Someone, { from, to }: Omit<Span, "seen">): Promise<Span> {
  if (from && to && from >= to) throw new Refusal("bad_request", "The period ends before it begins.");
  return { from, to, seen: await store.read((state) => casesSeenBy(state, reader)) };
}

function figuresViewOf(tally: Tally): FiguresView {
  const { calls, questions, answerMs } = tally;
  const counts = Object.fromEntries(figureSchema.options.map((figure) => [figure, tally[figure]]));
  return {
    counts: counts as FiguresView["counts"],
    questionsPerHundred: calls === 0 ? null : (100 * questions) / calls,
    answerMs,
  };
}

export const overviewHandlers: Handlers<typeof overviewRoutes> = {
  async getOverview({ context, session, query }) {
    const { store, database } = context;
    const span = await spanOf(context, session.person, query);
    const keys = await store.read((state) => agents.all(state));
    const tallies = await tallyCases(database, span, Object.fromEntries(keys.map(({ id, owner }) => [id, owner])));
    const total = tallies.find(({ by }) => by === "all");
    if (!total) throw new Error("The count has no total.");
    const rows = (kind: Tally["by"]): { key: string | null; figures: FiguresView }[] =>
      tallies
        .filter((tally) => tally.by === kind && figureSchema.exclude(["demo"]).options.some((one) => tally[one] > 0))
        .map((tally) => ({ key: tally.key, figures: figuresViewOf(tally) }));
    return store.read((state) => ({
      total: figuresViewOf(total),
      people: rows("owner").flatMap(({ key, figures }) => (key ? { ...personRef(state, key), figures } : [])),
      agents: rows("agent").map(({ key, figures }) => {
        const { id, label, role, owner } = agents.require(state, key ?? "");
        return { id, label, role, owner: personRef(state, owner), figures };
      }),
      projects: rows("project").map(({ key, figures }) => ({ name: key && (JSON.parse(key) as string), figures })),
    }));
  },

  async listInterruptions({ context, session, query }) {
    const span = await spanOf(context, session.person, query);
    const ranked = await rankQuestions(context.database, span, MAX_INTERRUPTIONS + 1);
    const interruptions = ranked.slice(0, MAX_INTERRUPTIONS).map(({ latest: { id, says, holding }, ...counts }) => {
      return { ...counts, latest: { id, says, rules: [...new Set(holding?.holds.map(({ rule }) => rule))] } };
    });
    return { interruptions, more: ranked.length > MAX_INTERRUPTIONS };
  },

  listSuggestions: ({ context, session, query, request }) =>
    suggestFor(context, session.person, query.held, request.signal),
};
