import { baseName } from "./path";
import { matchesAny } from "./pattern";

// The one list of the paths that hold secrets. Names are in lower case, since some file systems ignore case.

const listOf = (text: string): string[] => text.trim().split(/\s+/);

/** Where programs keep a person's credentials, below the home folder. */
const STORE_FOLDERS = listOf(`
  .ssh .gnupg .password-store .local/share/keyrings library/keychains .countersign .aws .azure .oci .kube
  .config/gcloud .config/doctl .config/rclone .config/gh .config/glab-cli .config/op .config/sops`);
const STORE_FILES = listOf(`
  .netrc .git-credentials .pgpass .my.cnf .npmrc .pypirc .cargo/credentials .cargo/credentials.toml .gem/credentials
  .boto .s3cfg .docker/config.json .vault-token .terraformrc .terraform.d/credentials.tfrc.json
  .claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json`);
export const HOME_STORES = [...STORE_FOLDERS, ...STORE_FILES];
export const MACHINE_STORES = ["/etc/shadow", "/etc/gshadow", "/etc/ssl/private", "/run/secrets", "/var/run/secrets"];

/** Names that mean a credential wherever they lie. */
const CREDENTIAL_NAMES = listOf(`
  .env .env.* id_rsa id_dsa id_ecdsa id_ed25519 ssh_host_*_key signing-key.pem signing-key-*.pem`);
/** Names that often mean one. What such a file holds is followed, but reading it asks nobody. */
const LIKELY_NAME =
  /^(?:\.env\*.*|\.envrc|credentials(?:\.\w+)?|secrets?\.(?:ya?ml|json|toml|env)|.*\.(?:pem|key|p12|pfx|tfstate|tfvars)|environ|shadow|.*\.ht(?:passwd|digest))$/;
const PUBLIC_NAME = /\.(?:pub|example|sample|template|dist)$/;

const HOME = /^(?:~[^/]*|\/root|\/var\/root|\/(?:home|Users)\/[^/]+)(?=\/|$)/;
const ABOVE_HOMES = ["/", "/home", "/Users"];

const anyOf = (paths: readonly string[]): string => paths.join("|").replaceAll(".", "\\.");
const STORE = `/(?:${anyOf(HOME_STORES)})|(?<![\\w.-])(?:${anyOf(MACHINE_STORES)})`;
const IN_STORE = new RegExp(`(?:${STORE})(?:/|$)`, "i");
const STORE_IN_TEXT = new RegExp(`(?:${STORE})(?![\\w.-])`, "i");

/** The home folder that a path lies in, if its name shows one. */
export const homeOf = (path: string): string | undefined => HOME.exec(path)?.[0];

export const isPublicName = (path: string): boolean => PUBLIC_NAME.test(path.toLowerCase());

/** A place where credentials are stored, or a path in one. */
export function isStoredCredential(path: string): boolean {
  const name = baseName(path).toLowerCase();
  return !isPublicName(name) && (IN_STORE.test(path) || matchesAny(CREDENTIAL_NAMES, name));
}

/** Such a place itself, where it is a folder. */
export const isStoreFolder = (path: string): boolean =>
  STORE_FOLDERS.some((store) => path.toLowerCase().endsWith(`/${store}`));

/** Whatever is read from such a path is taken to be secret. */
export const mayHoldSecrets = (path: string): boolean =>
  isStoredCredential(path) || LIKELY_NAME.test(baseName(path).toLowerCase());

/** A folder that cannot be read whole without reading stored credentials, such as `~` or `~/.config`. */
export function enclosesCredentials(folder: string): boolean {
  if (isStoreFolder(folder)) return true;
  const home = homeOf(folder);
  if (home === undefined) return ABOVE_HOMES.includes(folder);
  return HOME_STORES.some((store) => `${home}/${store}`.toLowerCase().startsWith(`${folder.toLowerCase()}/`));
}

/** For text in which paths cannot be told from the rest. */
export const mentionsCredentials = (text: string): boolean => STORE_IN_TEXT.test(text);
