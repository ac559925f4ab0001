import { rm, rmdir } from "node:fs/promises";
import { dirname } from "node:path";
import { sameJson } from "@/lib/base/json";
import { isRefusal, messageOf } from "@/lib/base/errors";
import type { CommandInput, Outcome } from "../command";
import { connectionsTo, placeOf, readConnection, type Connection } from "../connect/connection";
import { hasHooks, withoutHooks } from "../connect/entries";
import { readSettings, writeSettings } from "../connect/settings-file";
import { includeInGit } from "../files/out-of-git";
import { CLIENTS, type ClientName } from "../hook/clients";
import { filesOf, readLocal } from "../local/record";
import { stopLocal } from "../local/stop";
import { openSession } from "../session";
import { homeFolder } from "../settings";

export async function run({ args, options }: CommandInput<{ user?: boolean }>): Promise<Outcome> {
  const client = args[0] as ClientName;
  const place = placeOf(client, options.user);
  const connection = await readConnection(place);
  const file = await readSettings(place.settings);
  const removed = hasHooks(file.settings);
  const json = { client, settings: place.settings, removed, revoked: connection?.id ?? null };
  if (!removed && !connection) return { json, text: `${client} is not connected in ${place.settings}.` };

  await includeInGit(place.settings).catch(() => undefined);
  // The hooks go first, so that a client can be freed while the server is down.
  const rest = withoutHooks(file.settings);
  if (removed && connection?.created && !file.hasComments && sameJson(rest, CLIENTS[client].preamble ?? {})) {
    await rm(place.settings);
    await rmdir(dirname(place.settings)).catch(() => undefined);
  } else if (removed) await writeSettings(file, rest);

  if (connection) await revoke(connection);
  await rm(dirname(place.keyFile), { recursive: true, force: true });
  const stopped = connection !== undefined && (await stopIfUnused(connection.url));
  const kept = `No agent is connected to the local server now, so it is stopped. Its data stays in ${filesOf(homeFolder()).data}.`;
  return {
    json: { ...json, stopped },
    text: `Disconnected ${client}${connection ? `, and revoked ${connection.id}` : ""}.${stopped ? `\n${kept}` : ""}`,
    note: connection ? undefined : 'Its key file was missing, so no key was revoked. See "countersign key list".',
  };
}

async function stopIfUnused(url: string): Promise<boolean> {
  const local = readLocal(homeFolder());
  return local?.url === url && (await connectionsTo(url)).length === 0 && stopLocal(local.home);
}

async function revoke({ id, url }: Connection): Promise<void> {
  try {
    const session = await openSession();
    await session.client.call("revokeAgent", { id }).catch((error: unknown) => {
      if (session.url !== url || !isRefusal(error) || error.code !== "not_found") throw error;
    });
  } catch (error) {
    const message = `The hooks are removed, but ${id} is not revoked. ${messageOf(error)} Run this command again.`;
    throw new Error(message, { cause: error });
  }
}
