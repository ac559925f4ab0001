import { existsSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { delimiter, isAbsolute, join, relative } from "node:path";
import { randomHex } from "@/lib/base/bytes";
import { isWithin } from "@/lib/base/path";
import { AgentRun } from "@/lib/client/agent-run";
import { sandboxRunName } from "@/lib/schema/confinement";
import type { CommandInput } from "../command";
import { agentOf } from "../confine/access";
import { clientOf, servicesOf } from "../confine/clients";
import { connectionJudge } from "../confine/connections";
import { secretVariables, withoutLogins } from "../confine/credentials";
import { frameOf } from "../confine/frame";
import { cutUnless, requireUnhalted } from "../confine/halts";
import { serveHook } from "../confine/hook-server";
import { creatable, pathsOf, real } from "../confine/paths";
import { holdPlaces, type Placeholders } from "../confine/placeholders";
import { confine } from "../confine/sandbox";
import { portOf, scriptOf } from "../confine/script";
import { Senders } from "../confine/senders";
import { apiOf } from "../hook/api";
import { accessOf } from "../hook/options";
import { warn } from "../output";

const LOOPBACK = ["localhost", "127.0.0.1"];

export async function run({ root, args: command }: CommandInput): Promise<undefined> {
  const workspace = realpathSync(".");
  const { client, keyFile } = agentOf(command[0] ?? "");
  const access = accessOf({ keyFile });
  const api = apiOf(access);
  const sandboxToken = randomHex(32);
  const opening = { instruction: "", name: sandboxRunName(sandboxToken), via: "hook", cwd: workspace } as const;
  const [{ id }, { dataFolder, limits: role, tools }] = await Promise.all([
    api("openRun", { body: opening }),
    api("getManifest", {}),
  ]);
  if (!role)
    throw new Error("The gate gave no limits for this key. It must be a trusted key, of a role that is in force.");

  // What starts outside the sandbox must not be a program that the agent put in the project.
  const { PATH = "" } = process.env;
  const isOutside = (folder: string): boolean => isAbsolute(folder) && !isWithin(real(folder), workspace);
  process.env.PATH = PATH.split(delimiter).filter(isOutside).join(delimiter);

  const runs = new Set([id]);
  const unhalted = (): Promise<void> => requireUnhalted(api, runs);
  const senders = new Senders(
    (tool) => !tools.some(({ name, shell, calls, kind }) => name === tool && !shell && !calls && kind !== "execute"),
  );
  const hook = await serveHook({
    root,
    keyFile,
    env: { ...process.env, COUNTERSIGN_SANDBOX_TOKEN: sandboxToken },
    senders,
    onRun: (run) => runs.add(run),
  });
  const temporary = mkdtempSync(join(realpathSync(tmpdir()), "countersign-run-"));
  const ended = new AbortController();
  let places: Placeholders | undefined;
  try {
    const { hosts = [], moved = [] } = client ? servicesOf(client) : {};
    const services = [new URL(access.url), ...moved];
    const limits = {
      ...(await pathsOf({ root, workspace, temporary, client, gateData: dataFolder, role })),
      hosts: [
        ...hosts.map((host) => `${host}:443`),
        ...[hook.url, ...services].map((url) => `${url.hostname}:${portOf(url)}`),
      ],
      root,
      // Only a client starts nothing without a call.
      isScript: (id: string) => !clientOf(command[0] ?? "") || senders.isScript(id),
      ask: connectionJudge({
        run: new AgentRun(api, id),
        sandboxToken,
        notify: access.notify !== false,
        signal: ended.signal,
        requireUnhalted: unhalted,
      }),
    };
    const local = services.filter(({ hostname }) => LOOPBACK.includes(hostname));
    cutUnless(unhalted, [...limits.hosts, ...local.map((url) => `127.0.0.1:${portOf(url)}`)]);
    const hidden = limits.hidden.filter((path) => isWithin(path, workspace) && existsSync(path));
    places = await holdPlaces(root, workspace, process.platform === "linux" ? creatable(limits) : [], hidden);
    const placeholders = [...places.files, ...hidden].map((path) => relative(workspace, path));
    const [npmrc, plainNpmrc] = [real(join(homedir(), ".npmrc")), join(temporary, "npmrc")];
    if (limits.hidden.includes(npmrc)) writeFileSync(plainNpmrc, withoutLogins(npmrc));
    const variables = {
      PATH,
      COUNTERSIGN_URL: access.url,
      COUNTERSIGN_RELAY: hook.url.href,
      // Private addresses are to be asked for like any other.
      ...Object.fromEntries(["NO_PROXY", "no_proxy"].map((name) => [name, [...LOOPBACK, "::1"].join()])),
      TMPDIR: temporary,
      CLAUDE_CODE_TMPDIR: temporary,
      XDG_CACHE_HOME: join(temporary, "cache"),
      npm_config_update_notifier: "false",
      npm_config_cache: join(temporary, "npm"),
      ...(existsSync(plainNpmrc) && { npm_config_userconfig: plainNpmrc }),
    };
    const secrets = secretVariables(
      role.reading.flatMap(({ effect, target }) => (effect === "permit" ? target : [])),
      client,
    );
    if (secrets.length > 0) warn(`The sandbox does not get ${secrets.join(", ")}. A role can permit "$NAME".`);
    const env = Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !name.startsWith("COUNTERSIGN_") && !secrets.includes(name)),
    );
    process.exitCode = await confine(
      scriptOf({ command, temporary, variables, local, placeholders }),
      { ...limits, fill: places.fill, frame: process.platform === "linux" ? frameOf(limits, temporary) : [] },
      env as never,
    );
  } finally {
    ended.abort();
    hook.close();
    await places?.release();
    rmSync(temporary, { recursive: true, force: true });
  }
  // A request for a held connection may still be open.
  process.exit();
}
