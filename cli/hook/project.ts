import { forgeAddressOf } from "@/lib/base/forge";
import type { Facts } from "@/lib/schema/action";
import { repositoryOf } from "@/server/gateway/repository";
import { digest } from "../copies/folder";
import { git, tryGit } from "../copies/git";
import { branchesAmong } from "./checkout";

// Where the workspace's repository sends things, now and when the run began.

const GIT_MS = 3000;
const USUAL_DEFAULT = /^refs\/(?:heads|remotes\/origin)\/(?:main|master|trunk|develop)$/;
/** An option, a pattern or a variable that stands for branches or tags. */
const PUSHES_UNNAMED = /\bpush\b[^;&|]*(?:--(?:all|branches|mirror|(?:follow-)?tags)\b|[*$`])/;
const SETTINGS = String.raw`^(push\.default|remote\.pushdefault|remote\..*\.(push|mirror|(gh|glab)-resolved)|branch\..*\.(merge|remote|pushremote))$`;

/** By remote: its address, and a digest of all that says where it leads. A URL may hold a credential, so none is kept. */
export type Remotes = { remotes: Record<string, { address: string; digest: string }>; defaults: string[] };
type Settings = Map<string, string>;

async function ask(folder: string): Promise<Remotes & { settings: Settings }> {
  const call = { deadline: Date.now() + GIT_MS };
  const [listed, heads, config] = await Promise.all([
    git(["-C", folder, "remote", "--verbose"], call),
    git(["-C", folder, "for-each-ref", "--format=%(symref:lstrip=3)", "refs/remotes/*/HEAD"], call),
    tryGit(["-C", folder, "config", "--null", "--get-regexp", SETTINGS], call),
  ]);
  // It exits with 1 where nothing is set.
  if (config.failure && config.code !== 1) throw config.failure;
  const entries = String(config.output).split("\0");
  const settings: Settings = new Map(entries.map((entry) => [entry.split("\n")[0] ?? "", entry.split("\n")[1] ?? ""]));
  const lines = String(listed).split("\n");
  const remotes = lines.flatMap((line) => {
    const [, name = "", url] = /^(\S+)\t(.*) \(push\)$/.exec(line) ?? [];
    const all = [...lines, ...entries].filter(
      (one) => one.startsWith(`${name}\t`) || one.startsWith(`remote.${name}.`),
    );
    return url === undefined
      ? []
      : [[name, { address: forgeAddressOf(url) ?? "", digest: digest(all.join("\0")) }] as const];
  });
  return { remotes: Object.fromEntries(remotes), defaults: String(heads).split("\n").filter(Boolean), settings };
}

/** For the start of a run. Where git cannot tell, no remote is the project's. */
export async function remotesAt(folder: string): Promise<Remotes> {
  try {
    const { remotes, defaults } = await ask(folder);
    return { remotes, defaults: defaults.length > 0 ? defaults : await possibleDefaults(folder) };
  } catch {
    return { remotes: {}, defaults: [] };
  }
}

/** Only a clone records the remote's default. Without a branch of a usual name, any of the remote's may be it. */
async function possibleDefaults(folder: string): Promise<string[]> {
  const words = ["-C", folder, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes/origin"];
  const refs = String(await git(words, { deadline: Date.now() + GIT_MS })).split("\n");
  if (refs.some((ref) => USUAL_DEFAULT.test(ref))) return [];
  return refs.flatMap((ref) => /^refs\/remotes\/origin\/(.+)/.exec(ref)?.[1] ?? []);
}

/**
 * A digest of what a push could send from the repositories around these folders: HEAD, and each branch or tag that
 * `text` may name. Work on any other branch leaves it as it is.
 */
export async function tipsAt(folders: string[], text: string): Promise<string> {
  const roots = new Set(folders.flatMap((folder) => repositoryOf(folder) ?? []));
  const call = { deadline: Date.now() + GIT_MS };
  const isWide = PUSHES_UNNAMED.test(text);
  const isSent = (line: string): boolean => {
    const [, kind, name = ""] = / refs\/([^/]+)\/(.+)/.exec(line) ?? [];
    return text.includes(name) || (isWide && kind !== "remotes");
  };
  const listed = [...roots].sort().map(async (root) => {
    // Where git cannot tell, the digest is another than where it could.
    const output = await git(["-C", root, "show-ref", "--head"], call).catch(() => "");
    return String(output).split("\n").filter(isSent);
  });
  return digest(JSON.stringify(await Promise.all(listed)));
}

/** `folders` are those that the call names. Undefined where git cannot tell. */
export async function projectAt(start: string, first: Remotes, folders: string[]): Promise<Facts["project"]> {
  const now = await ask(start).catch(() => undefined);
  if (!now) return undefined;
  const { settings } = now;
  const hostOf = (name: string): string | undefined => first.remotes[name]?.address.split("/")[0];
  const kept = Object.entries(now.remotes).filter(([name, one]) => first.remotes[name]?.digest === one.digest);
  // A remote at another host than `origin` is as likely one that deploys.
  const own = kept.filter(([name]) => name === "origin" || (hostOf(name) && hostOf(name) === hostOf("origin")));
  const remotes = Object.fromEntries(own.map(([name, { address }]) => [name, address]));
  const checkouts = branchesAmong(start, folders);
  const strays = Object.values(checkouts).flatMap((branch) =>
    branch && goesElsewhere(branch, settings, remotes) ? branch : [],
  );
  return {
    remotes,
    checkouts,
    shared: [...new Set([...first.defaults, ...now.defaults, ...strays])],
    ...(kept.length < Object.keys(now.remotes).length && { added: true }),
  };
}

/** Whether git's settings make a plain push of a branch do anything but update its namesake at one of these remotes. */
function goesElsewhere(branch: string, settings: Settings, remotes: Record<string, string>): boolean {
  const of = (key: string): string | undefined => settings.get(`branch.${branch}.${key}`);
  const remote = of("pushremote") ?? settings.get("remote.pushdefault") ?? of("remote") ?? "origin";
  const mode = settings.get("push.default") ?? "simple";
  const followsUpstream =
    /^(?:upstream|tracking)$/.test(mode) && (of("merge") ?? `refs/heads/${branch}`) !== `refs/heads/${branch}`;
  const isMapped = Object.keys(remotes).some(
    (name) => settings.has(`remote.${name}.push`) || settings.has(`remote.${name}.mirror`),
  );
  return !Object.hasOwn(remotes, remote) || mode === "matching" || followsUpstream || isMapped;
}
