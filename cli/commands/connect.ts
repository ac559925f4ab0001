import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { createAgentKey, invite, joinLink } from "@/lib/client/signing";
import { suggest } from "@/lib/base/suggest";
import { sha256 } from "@/lib/base/hash";
import { sameJson } from "@/lib/base/json";
import { agentIdOf, newInvitationCode } from "@/lib/authority/keys";
import { DAY_MS, HOUR_MS } from "@/lib/base/time";
import { isWithin } from "@/lib/base/path";
import { followLinks } from "@/server/gateway/links";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { checkVersion } from "../connect/client-version";
import { connectionsTo, placeOf, readConnection, writeConnection, type Place } from "../connect/connection";
import { HOOK_PROGRAM, withHooks } from "../connect/entries";
import { whyNotTrusted } from "../connect/folder-trust";
import { readSettings, writeSettings } from "../connect/settings-file";
import {
  giveUpKey,
  passphraseChooser,
  passphraseWarning,
  protectKeys,
  requirePasskey,
  unprotectedKeys,
} from "../connect/signing-keys";
import { switchedOff, whyMaybeSkipped, whyNotRead } from "../connect/warnings";
import { openInBrowser } from "../desktop";
import { excludeFromGit, wouldBeAdded } from "../files/out-of-git";
import { CLIENTS, type ClientName } from "../hook/clients";
import { keyPath, readKeyFile } from "../key-file";
import { setUpLocal } from "../local/set-up";
import { pendingNotice } from "../motion";
import { canAskPassphrase } from "../questions";
import { openSession, type Session } from "../session";

type Options = { role?: string; user?: boolean; wait?: number; notify?: boolean; passkey?: boolean };

export async function run({ root, args, options }: CommandInput<Options>): Promise<Outcome> {
  if (process.platform === "win32") throw new UsageError("connect writes POSIX shell commands. On Windows, use WSL.");
  const client = args[0] as ClientName;
  const place = placeOf(client, options.user);
  if (!options.user && isWithin(followLinks(place.keyFile), process.cwd())) {
    throw new UsageError(
      `The key would lie inside this project, at ${place.keyFile}. Move COUNTERSIGN_HOME, or connect with --user.`,
    );
  }
  const elsewhere = whyNotRead(place);
  if (elsewhere) throw new UsageError(elsewhere);
  const earlier = await readConnection(place);
  const role = options.role ?? earlier?.role ?? "coding";
  const wait = options.wait ?? earlier?.wait ?? CLIENTS[client].wait;
  const notify = options.notify ?? earlier?.notify;
  const launch = { wait, program: [process.execPath, join(root, "bin", HOOK_PROGRAM)] };
  // Before any key is made, so that a file that cannot be merged costs nothing.
  withHooks((await readSettings(place.settings)).settings, place, launch);

  if (options.passkey && !(await readKeyFile())) requirePasskey(undefined);
  const choose = passphraseChooser();
  const staying = unprotectedKeys().filter((path) => !options.passkey || path !== keyPath());
  await protectKeys(staying, choose);
  // With nobody to choose a passphrase, a first owner's key serves this command alone, and the link is the way in.
  const isKeyless = !canAskPassphrase() && !(await readKeyFile());
  const local = await setUpLocal(root, isKeyless ? () => Promise.resolve(newInvitationCode()) : choose);
  const session = await openSession();
  if (options.passkey) requirePasskey(session);
  const { agents } = await session.client.call("listAgents");
  const lacksBrowser = local !== undefined && session.person.keys.filter(({ revoked }) => !revoked).length === 1;
  // A browser opens for the first agent alone. Those of data that is gone do not count.
  const isFirst =
    lacksBrowser && (await connectionsTo(session.url)).every(([, { id }]) => !agents.some((agent) => agent.id === id));
  const live = agents.find(({ id, revoked }) => id === earlier?.id && !revoked);
  const label = `${client} in ${options.user ? "every project" : basename(process.cwd()).slice(0, 100)}`;
  const { key, pending } =
    earlier && live?.role === role ? { key: earlier.key, pending: undefined } : await newKey(session, role, label);
  const id = agentIdOf(sha256(key));

  const file = await readSettings(place.settings);
  const created = !file.exists || (earlier?.created ?? false);
  await writeConnection(place, { url: session.url, key, id, role, notify, created, ...launch });
  if (live && live.id !== id) await session.client.call("revokeAgent", { id: live.id });
  if (options.passkey) await giveUpKey(session);
  const merged = withHooks(file.settings, place, launch);
  if (!sameJson(merged, file.settings)) await writeSettings(file, merged);

  const setupLink = isFirst || isKeyless ? await offerBrowser(session, isKeyless ? DAY_MS : HOUR_MS) : null;
  if (isKeyless) await rm(keyPath());
  const [untrusted, version] = await Promise.all([whyNotTrusted(place), checkVersion(client)]);
  const notes = [
    pending,
    switchedOff(file),
    whyMaybeSkipped(place, file),
    untrusted,
    version.status === "failed" ? `${client} is too old. ${version.message}` : undefined,
    await keepOutOfGit(place),
    CLIENTS[client].afterwards,
    passphraseWarning(),
  ];
  const warnings = notes.filter((note) => note !== undefined);
  return {
    json: { ...place, id, role, url: session.url, local: local !== undefined, setupLink, warnings },
    text: [
      `Connected ${client} with the role ${role}.`,
      `  Server  ${session.url}${local ? ', on this machine. See "countersign local status".' : ""}`,
      `  Hooks   ${place.settings}`,
      `  Key     ${place.keyFile}`,
      ...(options.passkey ? [`The signing key in ${keyPath()} is revoked and deleted. Sign with your passkey.`] : []),
      'Restart the client, and check with "countersign doctor".',
      ...(lacksBrowser ? ["", isKeyless ? howToGetIn(setupLink) : howToApprove(setupLink)] : []),
    ].join("\n"),
    note: warnings.join("\n"),
  };
}

/** The hook's command names paths on this machine. Gives a warning if git would take the file all the same. */
async function keepOutOfGit({ client, settings }: Place): Promise<string | undefined> {
  // Copilot has been known to skip what git ignores in `.github`, and then nothing would be gated.
  if (client !== "copilot" && (await wouldBeAdded(settings))) await excludeFromGit(settings).catch(() => undefined);
  if (!(await wouldBeAdded(settings))) return undefined;
  return `${settings} now names paths on this machine, and git does not ignore it. Do not commit the hook.`;
}

async function newKey(session: Session, role: string, label: string): Promise<{ key: string; pending?: string }> {
  const roles = (await session.client.call("getConstitution")).roles.map(({ name }) => name);
  if (!roles.includes(role)) throw new UsageError(`No pack in force has the role "${role}". ${suggest(role, roles)}`);
  const { key, motion } = await createAgentKey(session, { role, label, owner: session.person.id });
  return { key, pending: pendingNotice(motion) };
}

/** Opens a link that enrols a second key of the owner's. It is short-lived, since a browser's arguments are no secret. */
async function offerBrowser(session: Session, lifetime: number): Promise<string> {
  const { code } = await invite(session, { person: session.person.id }, lifetime);
  const link = joinLink(session.url, code);
  openInBrowser(link);
  return link;
}

const howToGetIn = (setupLink: string | null): string =>
  "No signing key is kept here, since there was no terminal to ask for a passphrase. To approve calls, open this link\n" +
  `within a day, or give it to "countersign login --code". It works once.\n\n  ${setupLink ?? ""}\n`;

function howToApprove(setupLink: string | null): string {
  const here = 'Sign a held call with "countersign approve". To sign in a browser too,';
  if (setupLink === null) return `${here} run "countersign key add".`;
  return `${here} open this link.\nIt works once, within an hour; "countersign key add" makes another.\n\n  ${setupLink}\n`;
}
