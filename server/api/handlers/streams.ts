import { Refusal } from "@/lib/base/errors";
import type { streamRoutes, StreamView } from "@/lib/client/routes/streams";
import type { Context } from "../../context";
import { findEntry } from "../../ithz/entries";
import { logLine } from "../../log";
import { progressOf, setCursor } from "../../notify/progress";
import type { Stream } from "../../settings/streams";
import type { Handlers } from "../handler";

async function viewOf({ database, store }: Context, { id, host }: Stream): Promise<StreamView> {
  const { cursor, succeededAt, failedAt, failure } = await progressOf(database, id);
  const behind = (await store.refresh()).size - cursor;
  return {
    id,
    host,
    next: cursor,
    behind,
    waitingSince: behind > 0 ? ((await findEntry(database, cursor))?.entry.time ?? null) : null,
    lastSuccess: succeededAt,
    lastFailure: failedAt === null || failure === null ? null : { time: failedAt, reason: failure },
  };
}

export const streamHandlers: Handlers<typeof streamRoutes> = {
  listStreams: async ({ context }) => ({
    streams: await Promise.all(context.settings.streams.map((stream) => viewOf(context, stream))),
  }),

  async restartStream({ context, session, id, body: { from } }) {
    const stream = context.settings.streams.find((one) => one.id === id);
    if (!stream) throw new Refusal("not_found", "This server has no such stream.");
    const { size } = await context.store.refresh();
    if (from > size) throw new Refusal("bad_request", `There is no entry ${from}. The next will be ${size}.`);
    await setCursor(context.database, id, from, context.now());
    logLine("info", `streaming to ${id}`, `${session.person.id} restarted it from entry ${from}.`);
    return viewOf(context, stream);
  },
};
