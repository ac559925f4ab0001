import { spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Client } from "@/lib/client/client";
import { randomHex } from "@/lib/base/bytes";
import { sameJson } from "@/lib/base/json";
import { messageOf } from "@/lib/base/errors";
import { git } from "../copies/git";
import { CLIENTS } from "../hook/clients";
import { filesOf, readLocal } from "../local/record";
import { isAnswering, startLocal } from "../local/start";
import { homeFolder } from "../settings";
import { connectionsTo, readConnection, type Connection, type Place } from "./connection";
import { commandOf, entriesOf } from "./entries";
import { settingsIn, whyNotTrusted } from "./folder-trust";
import { readSettings } from "./settings-file";
import { switchedOff, whyMaybeSkipped, whyNotRead } from "./warnings";

export type Check = { name: string; status: "ok" | "warning" | "failed"; message: string };

export const ANSWER_MS = 10_000;

function outcomeOf(name: string, work: Promise<string | undefined>): Promise<Check> {
  return work.then(
    (message = ""): Check => ({ name, status: "ok", message }),
    (error: unknown): Check => ({ name, status: "failed", message: messageOf(error) }),
  );
}

/** Starts the local server as a hook would, if any hook leads to it. */
export async function checkLocal(): Promise<Check[]> {
  async function work(): Promise<string | undefined> {
    const local = readLocal(homeFolder());
    if (!local) return undefined;
    const where = `at ${local.url}. Its log is ${filesOf(local.home).log}.`;
    if (await isAnswering(local)) return `It is running ${where}`;
    if ((await connectionsTo(local.url)).length === 0) return "It is stopped, and no agent is connected to it.";
    await startLocal(local);
    return `It was stopped, and has been started ${where}`;
  }
  const check = await outcomeOf("local server", work());
  return check.message ? [check] : [];
}

/** Says nothing where git runs. */
export function checkGit(): Promise<Check[]> {
  const message =
    "git is missing, or does not run. Undo needs it: until you install it, no copy is kept and more changes are held.";
  return git(["--version"], { deadline: Date.now() + ANSWER_MS }).then(
    () => [],
    () => [{ name: "git", status: "warning", message }],
  );
}

/** Follows a call's way from the settings to the ledger, as far as it leads. */
export async function checkPlace(place: Place): Promise<Check[]> {
  const checks: Check[] = [];
  async function check(step: string, work: () => Promise<string>): Promise<boolean> {
    const outcome = await outcomeOf(`${place.client} ${step}`, work());
    checks.push(outcome);
    return outcome.status === "ok";
  }

  const connection = await readConnection(place);
  if (!connection) {
    const message = `${place.keyFile} is missing or damaged. ${reconnectAdvice(place)}`;
    return [{ name: `${place.client} key`, status: "failed", message }];
  }
  if (await check("settings", () => checkSettings(place, connection))) {
    const message = whyMaybeSkipped(place, await readSettings(place.settings));
    // Claude Code is known to skip it, and then nothing is gated.
    const status = place.client === "claude-code" ? "failed" : "warning";
    if (message) checks.push({ name: `${place.client} settings`, status, message });
  }
  if (await check("key", () => checkKey(connection))) await check("hook", () => checkHook(place, connection));
  return checks;
}

function reconnectAdvice({ client, settings }: Place): string {
  const user = settings === join(homedir(), CLIENTS[client].files.user);
  return `Run "countersign connect ${client}${user ? " --user" : ""}".`;
}

async function checkSettings(place: Place, connection: Connection): Promise<string> {
  const elsewhere = whyNotRead(place);
  if (elsewhere) throw new Error(elsewhere);
  const file = await readSettings(place.settings);
  // Without the hook at the end of a turn, a bare "yes" asks for nothing, and no call gets past the gate.
  const missing = entriesOf(place, connection).filter(
    ([event, entry]) =>
      CLIENTS[place.client].events[event] !== "closing" &&
      ![file.settings.hooks?.[event]].flat().some((item) => sameJson(item, entry)),
  );
  if (missing.length > 0) {
    const events = missing.map(([event]) => event).join(", ");
    throw new Error(`In ${place.settings}, the hook is missing or changed for ${events}. ${reconnectAdvice(place)}`);
  }
  // A client merges its settings files, so a switch in any of them counts.
  const { files, alsoReads = [] } = CLIENTS[place.client];
  const names = [...Object.values(files), ...alsoReads];
  for (const path of new Set([homedir(), process.cwd()].flatMap((folder) => names.map((name) => join(folder, name))))) {
    const off = switchedOff({ path, settings: await settingsIn(path) });
    if (off) throw new Error(off);
  }
  const untrusted = await whyNotTrusted(place);
  if (untrusted) throw new Error(untrusted);
  return place.settings;
}

async function checkKey({ url, key, id }: Connection): Promise<string> {
  const signal = AbortSignal.timeout(ANSWER_MS);
  const { role, grants } = await new Client({ url, token: key }).call("getManifest", { signal });
  if (grants.length === 0) throw new Error(`No pack in force grants the role ${role} a tool.`);
  return `${url} knows ${id}, with the role ${role}.`;
}

/** Runs the command that `connect` recorded, never one that a project's settings supply. */
async function checkHook(place: Place, connection: Connection): Promise<string> {
  const client = CLIENTS[place.client];
  async function send(input: string): Promise<{ denied: boolean; stdout: string; stderr: string }> {
    const env = { ...process.env, COUNTERSIGN_DESKTOP: "off" };
    const child = spawn(commandOf(place, { ...connection, wait: 0 }), { shell: true, env });
    child.stdin.on("error", () => undefined).end(input);
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    if (child.exitCode !== 0) throw new Error(`The hook does not start: ${stderr.trim()} ${reconnectAdvice(place)}`);
    return { denied: stdout.includes('"deny"'), stdout, stderr };
  }

  if (!(await send("")).denied) throw new Error("The hook did not deny an unreadable call.");
  const [call, result] = client.probe(`doctor ${randomHex(8)}`, process.cwd(), "true");
  const answer = await send(JSON.stringify(call));
  if (answer.denied) {
    // A case shows that the call was judged. The role may simply have no shell.
    if (answer.stdout.includes("Case: ")) return "A test call was judged, and the role's rules did not allow it.";
    throw new Error(`A test call was not judged: ${answer.stdout.trim()}`);
  }
  const { stderr } = await send(JSON.stringify(result));
  if (stderr.includes("has not recorded")) throw new Error(stderr.trim());
  return "An unreadable call was denied. A test call was allowed, and its result recorded.";
}
