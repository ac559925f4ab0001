import { existsSync } from "node:fs";
import type { Outcome } from "../command";
import { checkPlace, type Check } from "../connect/checks";
import { placeOf, type Place } from "../connect/connection";
import { hasHooks } from "../connect/entries";
import { readSettings } from "../connect/settings-file";
import { signingKeyWarnings } from "../connect/warnings";
import { CLIENT_NAMES, CLIENTS } from "../hook/clients";
import { table } from "../output";

export async function run(): Promise<Outcome> {
  const checks: Check[] = [];
  const warn = (name: string, message: string): void => void checks.push({ name, status: "warning", message });
  for (const client of CLIENT_NAMES) {
    const places = new Map([placeOf(client), placeOf(client, true)].map((place) => [place.settings, place]));
    let connected = 0;
    for (const place of places.values()) {
      if (!(await isConnected(place))) continue;
      connected++;
      checks.push(...(await checkPlace(place)));
    }
    const { afterwards } = CLIENTS[client];
    if (connected > 0 && afterwards) warn(client, afterwards);
    if (connected > 1) warn(client, "It is connected here and with --user, so each hold needs approving twice.");
  }
  if (checks.length === 0) {
    const message = 'None is connected in this folder or for this user. Run "countersign connect CLIENT".';
    checks.push({ name: "clients", status: "failed", message });
  }
  for (const warning of await signingKeyWarnings()) warn("signing key", warning);

  const ok = checks.every(({ status }) => status !== "failed");
  const rows = checks.map(({ name, status, message }) => [name, status, message]);
  return { json: { ok, checks }, text: table(["Check", "Status", "Detail"], rows), failed: !ok };
}

function isConnected(place: Place): Promise<boolean> | boolean {
  if (existsSync(place.keyFile)) return true;
  return readSettings(place.settings).then(
    ({ settings }) => hasHooks(settings),
    () => false,
  );
}
