import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { unescape } from "node:querystring";
import { findCredentials } from "@/lib/analysis/scan/credentials";

const CONCEALED = "[credential]";
/** Anything shorter turns up in ordinary text, so it must be named as a credential, and stand as a word of its own. */
const SHORT = 8;
const NAMES_ONE = /(?:key|token|secret|pass(?:word|wd|phrase|code)?|pwd|(?<![a-z])pin|authorization|cookie)$/i;
const NO_SECRET = /^(?:.{0,3}|true|false|none|null)$/is;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential|cookie/i;

/** Every value that an upstream is given counts as a credential, unless it is plainly something else. */
export function secretsIn(settings: [name: string, value: string][]): string[] {
  const isPlain = (name: string, value: string): boolean =>
    (isAbsolute(value) && existsSync(value)) || (/^[a-z]+([/-][a-z]+)*$/.test(value) && !SECRET_NAME.test(name));
  const parts = settings
    .filter(([name, value]) => !isPlain(name, value))
    .flatMap(([name, value]) => {
      const password = URL.parse(value)?.password ?? "";
      const whole = [value, value.replace(/^(Bearer|Basic|Token) +/i, "")].map((part) => part.trim());
      const lines = value.split(/\r?\n/).map((line) => line.trim());
      const long = [...whole, ...lines].filter((part) => part.length >= SHORT);
      return [...long, ...(NAMES_ONE.test(name) ? whole : []), password, unescape(password)];
    });
  return [...new Set(parts)].filter((part) => !NO_SECRET.test(part));
}

/** Some services have no header for their token, and take it as a step of the path. */
export function secretsInUrl({ password, pathname, searchParams }: URL): string[] {
  const steps = pathname.split("/").filter((step) => /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16}|[\da-f-]{36}/i.test(step));
  const passwords = [password, ...steps].flatMap((part) => [part, unescape(part)]);
  return secretsIn([...searchParams, ...passwords.map((part): [string, string] => ["password", part])]);
}

/** Most arguments are names and paths that an agent must see, so one counts only if its name or its form says so. */
export function secretsInArguments(args: string[]): string[] {
  return args.flatMap((arg, at) => {
    const [, name = /^-+([\w-]+)$/.exec(args[at - 1] ?? "")?.[1] ?? "", value = arg] =
      /^-*([\w-]+)(?:=|:(?!\/\/) *)(.*)$/s.exec(arg) ?? [];
    const url = value.includes("://") ? URL.parse(value) : null;
    const named = NAMES_ONE.test(name) && !value.startsWith("--") ? secretsIn([[name, value]]) : [];
    const known = findCredentials(arg).map(({ start, end }) => arg.slice(start, end));
    return [...named, ...known, ...(url ? secretsInUrl(url) : [])];
  });
}

function without(text: string, secret: string): string {
  return text.replaceAll(secret, (_, at: number) => {
    // The letter of an escape, as in `\n`, is no part of a word.
    const [before, after] = [text.slice(Math.max(0, at - 2), at), text.charAt(at + secret.length)];
    const isInWord = /(?<!\\)[a-z\d]$/i.test(before) || /[a-z\d]/i.test(after);
    return secret.length < SHORT && isInWord ? secret : CONCEALED;
  });
}

/** Replaces the secrets, as they are commonly written, in every key and text of a JSON value. */
export function concealer(secrets: string[]): <T>(said: T) => T {
  const spellings = secrets.flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret),
    Buffer.from(secret).toString("base64").replace(/=+$/, ""),
  ]);
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  const conceal = (value: unknown): unknown => {
    if (typeof value === "string") return longestFirst.reduce(without, value);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(conceal);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [conceal(key), conceal(item)]));
  };
  return <T>(said: T): T => conceal(said) as T;
}
