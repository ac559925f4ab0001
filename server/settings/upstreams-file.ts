import { readFile, realpath } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { parseDocument } from "yaml";
import { z } from "zod";
import { own } from "@/lib/base/json";
import { messageOf } from "@/lib/base/errors";
import { MAX_WAIT_SECONDS } from "@/lib/base/limits";
import { isWithin } from "@/lib/base/path";
import { isOnThisMachine } from "@/lib/policy/values/link";
import { followLinks } from "../gateway/links";
import { expandHome, realFolder, type Workspace } from "../gateway/workspace";
import { httpUrl, textIn, type Env } from "./env";
import { secretsIn, secretsInArguments, secretsInUrl } from "./upstream-secrets";

const texts = z.record(z.string(), z.string()).default({});
const common = {
  roles: z.array(z.string()).optional(),
  wait: z.number().min(0).max(MAX_WAIT_SECONDS).default(50),
};
const commandSchema = z.strictObject({
  ...common,
  type: z.literal("stdio").optional(),
  command: z.string().min(1),
  args: z.array(z.string()).default([]),
  env: texts,
  workspace: z.union([z.string().transform((folder) => [folder]), z.array(z.string())]).default([]),
});
const oauthSchema = z.strictObject({
  grant: z.enum(["authorization_code", "client_credentials"]).default("authorization_code"),
  clientId: z.string().min(1).optional(),
  clientSecret: z.string().min(1).optional(),
  issuer: z.string().min(1).optional(),
  scope: z.string().min(1).optional(),
});
export type OAuthSettings = z.infer<typeof oauthSchema>;
const urlSchema = z.strictObject({
  ...common,
  type: z.enum(["http", "streamable-http"]).optional(),
  url: z.string(),
  headers: texts,
  oauth: oauthSchema.optional(),
});
const fileSchema = z.object({ mcpServers: z.record(z.string(), z.looseObject({})) });

export type UpstreamSettings = {
  name: string;
  /** Unset, every role may reach it. */
  roles?: string[];
  wait: number;
  secrets: string[];
  workspace?: Workspace;
  reach:
    | { command: string; args: string[]; env: Record<string, string>; cwd: string }
    | { url: URL; headers: Headers; oauth?: OAuthSettings };
};

/** The upstreams in the file that COUNTERSIGN_UPSTREAMS names. No message quotes a value, which may be a credential. */
export async function readUpstreams(env: Env, dataDir: string): Promise<UpstreamSettings[]> {
  const named = textIn(env, "COUNTERSIGN_UPSTREAMS");
  if (!named) return [];
  let place = named;
  try {
    const file = await realpath(named);
    const upstreams: UpstreamSettings[] = [];
    const kept = [file, followLinks(resolve(dataDir))];
    for (const [name, entry] of Object.entries(parse(fileSchema, await readJson(file)).mcpServers)) {
      place = `${named}, upstream ${JSON.stringify(name)}`;
      const upstream = await settingsOf(name, entry, env, dirname(file));
      const exposed = kept.find((path) => foldersOf(upstream).some((folder) => isWithin(path, folder)));
      if (exposed) throw new Error(`Its workspace holds ${exposed}, which agents must not read.`);
      upstreams.push(upstream);
    }
    return upstreams;
  } catch (error) {
    throw new Error(`COUNTERSIGN_UPSTREAMS: ${place}: ${messageOf(error)}`, { cause: error });
  }
}

export function foldersOf({ workspace }: UpstreamSettings): string[] {
  return workspace ? [workspace.cwd, ...workspace.roots] : [];
}

/** JSON is YAML, and this parser gives a mistake's line and finds a name that is used twice. */
async function readJson(file: string): Promise<unknown> {
  const text = new TextDecoder("utf-8", { fatal: true }).decode(await readFile(file));
  // Under YAML's own schema, a `//` comment would become part of the name or argument after it.
  const document = parseDocument(text, { schema: "json" });
  const [fault] = document.errors;
  if (!fault) return document.toJS();
  const cause = fault.code === "DUPLICATE_KEY" ? "repeats a name" : "is not plain JSON, which has no comments";
  throw new Error(`Line ${fault.linePos?.[0].line ?? 1} ${cause}.`);
}

function parse<S extends z.ZodType>(schema: S, value: unknown): z.output<S> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  throw new Error(error.issues.map(({ path, message }) => `${path.join(".")} ${message}.`.trim()).join(" "));
}

async function settingsOf(name: string, entry: object, env: Env, home: string): Promise<UpstreamSettings> {
  if (!/^[\w-]{1,80}$/.test(name)) throw new Error("A name is part of an address: use letters, digits, - and _.");
  const filled: [string, string][] = [];
  const fill = (text: string): string =>
    text.replace(/\$\{(?:env:)?([^}]*?)(?::-([^}]*))?\}/g, (_, variable: string, fallback?: string) => {
      const value = own(env, variable) || fallback;
      if (value === undefined) throw new Error(`The variable ${variable} is not set.`);
      filled.push([variable, value]);
      return value;
    });
  const fillAll = (values: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, fill(value)]));

  if ("url" in entry) {
    const { roles, wait, ...given } = parse(urlSchema, entry);
    const [url, headers] = [httpUrl(fill(given.url)), fillAll(given.headers)];
    if (!url) throw new Error("url must be an http or https URL.");
    if (url.username || url.password) throw new Error("Move the url's name and password to an Authorization header.");
    const secrets = [...secretsIn([...filled, ...Object.entries(headers)]), ...secretsInUrl(url)];
    const reach = { url, headers: headersOf(headers) };
    if (!given.oauth) return { name, roles, wait, secrets, reach };
    const oauth = { ...given.oauth, ...fillAll(given.oauth) };
    checkOAuth(oauth, reach);
    secrets.push(...secretsIn([["secret", oauth.clientSecret ?? ""]]));
    return { name, roles, wait, secrets, reach: { ...reach, oauth } };
  }
  if (!("command" in entry)) throw new Error("It needs a command or a url.");
  const { roles, wait, ...given } = parse(commandSchema, entry);
  const reach = { command: fill(given.command), args: given.args.map(fill), env: fillAll(given.env), cwd: home };
  const [cwd, ...roots] = await Promise.all(given.workspace.map((folder) => folderAt(fill(folder), home)));
  const secrets = [...secretsIn([...filled, ...Object.entries(reach.env)]), ...secretsInArguments(reach.args)];
  return { name, roles, wait, secrets, reach, workspace: cwd === undefined ? undefined : { cwd, roots } };
}

function checkOAuth(
  { grant, clientId, clientSecret, issuer }: OAuthSettings,
  to: { url: URL; headers: Headers },
): void {
  if (to.headers.has("authorization")) throw new Error("Keep either oauth or the Authorization header.");
  if (to.url.protocol !== "https:" && !isOnThisMachine(to.url.href)) throw new Error("oauth needs an https url.");
  if (grant === "client_credentials" && !clientSecret) throw new Error("client_credentials needs oauth.clientSecret.");
  if (clientSecret && !clientId) throw new Error("oauth.clientSecret needs oauth.clientId.");
  // Otherwise the upstream could name any provider, and that would be sent the secret.
  if (clientSecret && !issuer) throw new Error("oauth.clientSecret needs oauth.issuer, the provider that it is for.");
  if (issuer !== undefined && !httpUrl(issuer)) throw new Error("oauth.issuer must be an http or https URL.");
}

function headersOf(given: Record<string, string>): Headers {
  try {
    return new Headers(given);
  } catch {
    throw new Error("A header's name or value holds a character that HTTP does not allow.");
  }
}

async function folderAt(path: string, home: string): Promise<string> {
  const folder = await realFolder(resolve(home, expandHome(path)));
  if (!folder) throw new Error(`The workspace ${path} is not a folder.`);
  return folder;
}
