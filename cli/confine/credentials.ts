import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { HOME_STORES, MACHINE_STORES } from "@/lib/base/secret-paths";
import { credentialPlaces } from "@/server/gateway/guarded";
import { CLIENT_NAMES, type ClientName } from "../hook/clients";
import { isOwnVariable, loginsOf } from "./clients";

/** No stores, so the gate asks nobody before a call reads one. But they hold cookies, tokens and typed passwords. */
const PRIVATE = `.bash_history .zsh_history .python_history .node_repl_history .psql_history .mysql_history
  .local/share/fish .mozilla .thunderbird .pki .config/google-chrome .config/chromium .config/BraveSoftware
  .config/microsoft-edge .config/git/credentials .config/hub .config/github-copilot .config/containers/auth.json
  .cache/huggingface/token .local/share/kwalletd snap/firefox snap/chromium Library/Cookies Library/Safari`
  .split(/\s+/)
  .concat(["Google/Chrome", "Firefox"].map((name) => `Library/Application Support/${name}`));
const SECRET_NAME =
  /(?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|APIKEY|(?:^|_)(?:KEY|PASS|PAT|AUTH))(?:_|$)|._PWD$/i;
const WITH_PASSWORD = /:\/\/[^/\s:@]*:[^/\s@]+@/;

/** Where this person's credentials lie or may be put, but for the login of the client that is to run. */
export function storesOf(workspace: string, client?: ClientName): string[] {
  const own = client ? loginsOf(client) : [];
  return [
    ...credentialPlaces([workspace]).map(({ path }) => path),
    ...MACHINE_STORES,
    ...HOME_STORES.map((name) => join(homedir(), name)).filter((path) => !existsSync(path)),
    ...PRIVATE.map((name) => join(homedir(), name)),
    ...CLIENT_NAMES.flatMap((name) => (name === client ? [] : loginsOf(name))),
  ].filter((path) => !own.includes(existsSync(path) ? realpathSync(path) : path));
}

/** The variables that hold a credential, but for the client's own and those that a permit names as `$NAME`. */
export function secretVariables(permits: string[], client?: ClientName): string[] {
  return Object.entries(process.env)
    .filter(([name, value = ""]) => SECRET_NAME.test(name) || WITH_PASSWORD.test(value))
    .map(([name]) => name)
    .filter((name) => !/^(?:COUNTERSIGN_|GIT_CONFIG_KEY_|SSH_AUTH_SOCK$)/.test(name) && !permits.includes(`$${name}`))
    .filter((name) => !client || !isOwnVariable(client, name));
}

/** A hidden `.npmrc` also says where packages come from, and an install must not turn to the public registry. */
export function withoutLogins(npmrc: string): string {
  const isPlain = (line: string): boolean =>
    !/^\s*[#;]|(?:^|[\s:])(?:_\w+|key)\s*=/.test(line) && !WITH_PASSWORD.test(line);
  return readFileSync(npmrc, "utf8").split("\n").filter(isPlain).join("\n");
}
