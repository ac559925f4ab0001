import { join } from "node:path";
import { quote } from "../connect/quote";

type Setting = {
  command: string[];
  temporary: string;
  /** Set last, since the sandbox sets variables of its own. */
  variables: Record<string, string>;
  /** Permitted services that listen on this machine's loopback. */
  local: URL[];
  /** From the workspace. */
  placeholders: string[];
};

/** Root could otherwise take away a mount that `keepGuards` adds. */
const WITHOUT_MOUNTING = ["setpriv", "--bounding-set=-sys_admin,-sys_ptrace", "--"];

export const portOf = ({ port, protocol }: URL): string => port || (protocol === "https:" ? "443" : "80");

/** What runs inside the sandbox: a few preparations, and then the command in the shell's place. */
export function scriptOf({ command, temporary, variables, local, placeholders }: Setting): string {
  const onLinux = [
    awaitPort("3128"),
    ...local.flatMap(forward),
    ...ignore(placeholders, join(temporary, "git-ignore")),
  ];
  const isLinuxRoot = process.platform === "linux" && process.geteuid?.() === 0;
  return [
    // The person's signing keys are out of reach, and a commit must work.
    ...["commit", "tag"].map((what) => configure(`${what}.gpgSign`, "false")),
    ...(process.platform === "linux" ? onLinux : []),
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${quote(value)}`),
    `exec -- ${[...(isLinuxRoot ? WITHOUT_MOUNTING : []), ...command].map(quote).join(" ")}`,
  ].join("\n");
}

const configure = (key: string, value: string): string =>
  `n=\${GIT_CONFIG_COUNT:-0}; export GIT_CONFIG_COUNT=$((n + 1)) "GIT_CONFIG_KEY_$n"=${key} "GIT_CONFIG_VALUE_$n"=${quote(value)}`;

/** The sandbox starts its own listener, on 3128, and does not wait for it. */
const awaitPort = (port: string): string =>
  `for _ in {1..500}; do (: <>/dev/tcp/127.0.0.1/${port}) 2>/dev/null && break; sleep 0.01; done`;

/** The sandbox has a loopback of its own, and programs use no proxy for that. */
function forward(service: URL): string[] {
  const port = portOf(service);
  const proxy = `PROXY:127.0.0.1:${service.hostname}:${port},proxyport=3128,proxyauth="$login"`;
  return [
    'login=${HTTP_PROXY#*//}; login=${login%@*}; printf -v login %b "${login//%/\\\\x}"',
    `(setsid socat TCP-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr ${proxy} </dev/null >/dev/null 2>&1 &)`,
    awaitPort(port),
  ];
}

/** Keeps placeholders out of the agent's commits, beside what the person ignores everywhere. */
function ignore(names: string[], list: string): string[] {
  const own = '"$(git config --path core.excludesFile || echo "${XDG_CONFIG_HOME:-$HOME/.config}/git/ignore")"';
  const lines = names.map((name) => `"/$here"${quote(name)}`).join(" ");
  return [
    `{ here=$(git rev-parse --show-prefix); cat ${own}; printf '\\n%s' ${lines}; } >${quote(list)} 2>/dev/null`,
    configure("core.excludesFile", list),
  ];
}
