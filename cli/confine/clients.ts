import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import type { Json } from "@/lib/base/json";
import { leavesOf } from "@/lib/base/leaves";
import { CLIENT_NAMES, CLIENTS, type ClientName } from "../hook/clients";
import { setting } from "../settings";

/** What a client needs of a sandbox. Paths are from the home folder. */
type Needs = {
  programs: string[];
  /** Its model service, and where it renews its login. */
  hosts: string[];
  /** The variable that names another model service. */
  service?: string;
  /** Where its own settings do. The agent cannot write that file. */
  serviceIn?: { file: string; parse: (text: string) => unknown; key: RegExp };
  folders: string[];
  /** It must write these, but they can name programs to start. So it gets copies, which are thrown away. */
  files?: string[];
  /** Where it keeps its login, and the variables that may hold it. */
  logins: string[];
  variables: RegExp;
  /** Beside the files that `connect` writes: what can switch a hook off, or runs in a later session. A folder ends in a slash. */
  settings: { project: string[]; user: string[] };
};

const below = (folder: string, names: string): string[] => names.split(" ").map((name) => `${folder}/${name}`);

const NEEDS: Record<ClientName, Needs> = {
  "claude-code": {
    programs: ["claude"],
    hosts: ["api.anthropic.com", "platform.claude.com"],
    service: "ANTHROPIC_BASE_URL",
    serviceIn: { file: ".claude/settings.json", parse: parseJson, key: /^ANTHROPIC_BASE_URL$/ },
    folders: [".claude"],
    files: [".claude.json", ".claude/.claude.json"],
    logins: [".claude/.credentials.json", ".claude.json"],
    variables: /^(?:ANTHROPIC|CLAUDE)_/,
    settings: {
      project: [".claude/settings.json"],
      user: below(".claude", "CLAUDE.md agents/ commands/ hooks/ local/ plugins/ rules/ skills/"),
    },
  },
  codex: {
    programs: ["codex"],
    hosts: ["api.openai.com", "auth.openai.com", "chatgpt.com"],
    serviceIn: { file: ".codex/config.toml", parse: parseToml, key: /^(?:openai_|chatgpt_)?base_url$/ },
    folders: [".codex"],
    logins: [".codex/auth.json", ".codex/.credentials.json"],
    variables: /^(?:OPENAI|CODEX)_/,
    settings: {
      project: [".codex/config.toml"],
      user: below(".codex", ".env AGENTS.md config.toml plugins/ prompts/ rules/ skills/"),
    },
  },
  gemini: {
    programs: ["gemini"],
    hosts: ["generativelanguage.googleapis.com", "cloudcode-pa.googleapis.com", "oauth2.googleapis.com"],
    service: "GOOGLE_GEMINI_BASE_URL",
    folders: [".gemini"],
    logins: [".gemini/oauth_creds.json", ".gemini/mcp-oauth-tokens.json", ".gemini/.env"],
    variables: /^(?:GEMINI_|GOOGLE_API_KEY$)/,
    settings: {
      project: [".gemini/policies/"],
      user: below(".gemini", "GEMINI.md agents/ commands/ extensions/ policies/ skills/ trustedFolders.json"),
    },
  },
  cursor: {
    programs: ["cursor-agent", "agent"],
    hosts: ["*.cursor.sh"],
    folders: [".cursor", ".config/cursor"],
    logins: [".config/cursor/auth.json"],
    variables: /^CURSOR_/,
    settings: {
      project: below(".cursor", "cli.json mcp.json sandbox.json"),
      user: below(".cursor", "agents/ commands/ extensions/ hooks/ mcp.json plugins/ sandbox.json skills/"),
    },
  },
  copilot: {
    programs: ["copilot"],
    hosts: ["*.githubcopilot.com"],
    service: "COPILOT_PROVIDER_BASE_URL",
    folders: [".copilot"],
    logins: [".copilot/config.json"],
    variables: /^COPILOT_/,
    settings: {
      project: [".github/hooks/", ".github/copilot/"],
      user: below(".copilot", "agents/ config.json hooks/ installed-plugins/ mcp-config.json settings.json skills/"),
    },
  },
};

export const clientOf = (program: string): ClientName | undefined =>
  CLIENT_NAMES.find((name) => NEEDS[name].programs.includes(basename(program)));

export function servicesOf(client: ClientName): { hosts: string[]; moved: URL[] } {
  const { hosts, service } = NEEDS[client];
  const named = [service && setting(service), ...servicesInSettings(client)];
  return { hosts, moved: named.flatMap((address) => URL.parse(address ?? "") ?? []) };
}

/** A file that is missing or broken opens no address. */
function servicesInSettings(client: ClientName): string[] {
  const { serviceIn } = NEEDS[client];
  if (!serviceIn) return [];
  try {
    const settings = serviceIn.parse(readFileSync(inHome(client, serviceIn.file), "utf8")) as Json;
    return leavesOf(settings).flatMap(({ path, text }) => (serviceIn.key.test(path.at(-1) ?? "") ? text : []));
  } catch {
    return [];
  }
}

export function ownPathsOf(client: ClientName): { folders: string[]; files: string[] } {
  const { folders, files = [] } = NEEDS[client];
  return { folders: folders.map((path) => inHome(client, path)), files: files.map((path) => inHome(client, path)) };
}

export const loginsOf = (client: ClientName): string[] =>
  NEEDS[client].logins
    .map((path) => inHome(client, path))
    .map((path) => (existsSync(path) ? realpathSync(path) : path));

export const isOwnVariable = (client: ClientName, name: string): boolean => NEEDS[client].variables.test(name);

/** Those of every client, since the next session in this project may be another's. */
export function settingsIn(workspace: string): string[] {
  return CLIENT_NAMES.flatMap((client) => {
    const [{ files }, { project, user }] = [CLIENTS[client], NEEDS[client].settings];
    return [
      ...[files.project, ...project].map((path) => join(workspace, path)),
      ...[files.user, ...user].map((path) => inHome(client, path)),
    ];
  });
}

function inHome(client: ClientName, path: string): string {
  const { moved } = CLIENTS[client];
  const [place, rest] = moved ? [setting(moved.variable), relative(moved.folder, path)] : [];
  return place === undefined || rest?.startsWith("..")
    ? join(homedir(), path)
    : join(resolve(place), rest ?? "", path.endsWith("/") ? "/" : "");
}
