import { existsSync } from "node:fs";
import { Client } from "@/lib/client/client";
import type { CommandInput, Outcome } from "../command";
import { checkSandbox } from "../confine/check";
import { ANSWER_MS, checkGit, checkLocal, checkPlace, type Check } from "../connect/checks";
import { checkVersion } from "../connect/client-version";
import { placeOf, readConnection, type Place } from "../connect/connection";
import { hasHooks } from "../connect/entries";
import { readSettings } from "../connect/settings-file";
import { passphraseWarning, unprotectedKeys } from "../connect/signing-keys";
import { CLIENT_NAMES, CLIENTS } from "../hook/clients";
import { readKeyFile } from "../key-file";
import { newerPackNotice } from "../motion";
import { table } from "../output";
import * as parse from "../parsers";
import { parsedSetting } from "../settings";

export async function run({ root }: CommandInput): Promise<Outcome> {
  const checks: Check[] = [];
  const warn = (name: string, message: string): void => void checks.push({ name, status: "warning", message });
  const servers = new Set([parsedSetting("COUNTERSIGN_URL", parse.origin) ?? (await loggedInAt())]);
  checks.push(...(await checkLocal()));
  let clients = 0;
  for (const client of CLIENT_NAMES) {
    const places = new Map([placeOf(client), placeOf(client, true)].map((place) => [place.settings, place]));
    let connected = 0;
    for (const place of places.values()) {
      if (!(await isConnected(place))) continue;
      connected++;
      servers.add((await readConnection(place))?.url);
      checks.push(...(await checkPlace(place)));
    }
    clients += connected;
    if (connected > 0) checks.push(await checkVersion(client));
    const { afterwards } = CLIENTS[client];
    if (connected > 0 && afterwards) warn(client, afterwards);
    if (connected > 1) warn(client, "It is connected here and with --user, so each hold needs approving twice.");
  }
  if (clients === 0) {
    const message = 'None is connected in this folder or for this user. Run "countersign connect CLIENT".';
    checks.push({ name: "clients", status: "failed", message });
  }
  checks.push(...(await checkGit()), await checkSandbox(root));
  for (const url of servers) if (url) for (const notice of await newerPacksAt(url)) warn("packs", notice);
  for (const path of unprotectedKeys()) {
    const cause = `${path} has no passphrase, so an agent could approve its own calls with it.`;
    const message = `${cause} Run "countersign connect CLIENT" in a terminal to choose one.`;
    checks.push({ name: "signing key", status: "failed", message });
  }
  const unlocked = passphraseWarning();
  if (unlocked) warn("signing key", unlocked);

  const ok = checks.every(({ status }) => status !== "failed");
  const rows = checks.map(({ name, status, message }) => [name, status, message]);
  return { json: { ok, checks }, text: table(["Check", "Status", "Detail"], rows), failed: !ok };
}

async function loggedInAt(): Promise<string | undefined> {
  return (await readKeyFile().catch(() => undefined))?.url;
}

/** None from a server that does not answer: where that matters, a connection's own check has failed. */
async function newerPacksAt(url: string): Promise<string[]> {
  const signal = AbortSignal.timeout(ANSWER_MS);
  const instance = await new Client({ url }).call("getInstance", { signal }).catch(() => undefined);
  return (instance?.newerPacks ?? []).map((pack) => newerPackNotice(pack, url));
}

function isConnected(place: Place): Promise<boolean> | boolean {
  if (existsSync(place.keyFile)) return true;
  return readSettings(place.settings).then(
    ({ settings }) => hasHooks(settings),
    () => false,
  );
}
