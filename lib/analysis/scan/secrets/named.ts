import { anyOf, before, eachMatch, endOf, matchAt } from "@/lib/base/search";
import { isVerdict } from "./names";
import { kindOf } from "./providers";
import { classChanges, isPlaceholder, looksRandom, piecesOf, type Secret } from "./secret";

const PASSWORD = /pass(?:word|wd|phrase)|(?<![a-z])(?:pwd|pass)/;
const KEY =
  /(?:api|access|secret|private|signing|encryption|master|account|auth|app|client|service|license|session|subscription|hmac|admin)[ _-]?key/;
const NAME = `(?:${anyOf([PASSWORD, KEY, /secret(?:_key_base)?|token|credentials?|authorization|_auth/]).source})`;
const QUOTE = String.raw`(?:\\{0,3}["'\x60])?`;
const SCHEME = "(?:(?:bearer|basic|token|bot|apikey) {1,3})?";
const SEPARATOR = String.raw`(?:\]?[ \t]{0,24}(?::=|=>|: ?str(?:ing)? ?=|[:=>,])|\*{0,2}:\*{0,2}| is:?| )`;

const NAMED = new RegExp(
  String.raw`(?:${NAME}(?:_?\d{1,2})?${QUOTE}${SEPARATOR}\s{0,24}${QUOTE}${SCHEME}|bearer )(?=[^\s"']{12})`,
  "gi",
);
const PROPERTY = new RegExp(`${NAME}$`, "i");
const LEADING_SCHEME = new RegExp(SCHEME, "iy");
const IS_PASSWORD = new RegExp(PASSWORD.source, "i");
/** Tokens that mark a place or a request, and open nothing. */
const HARMLESS =
  /(?:page|next|continuation|pagination|cursor|sync|resume|idempotency|request|cancel|public_?key|progress)[_-]?$/i;

const BARE_VALUE = /[\w+/!#%^*~@$.-]*={0,2}/y;
const QUOTED_VALUE = /[\w+/!#%^*~@$.&?-]*={0,2}/y;
const HOST_OR_FILE = /\.[a-z]{2,15}(?![a-z\d])|\d\.\d{1,3}\.\d/i;

const URL_PASSWORD = /(?::\/\/[\w.%+~-]{0,64}|(?:\s-u|--user)[ =]["']?[\w.@-]{1,64}):([\w%+!$*~^.=-]{6,256})(?=(@?))/g;
const WEBHOOK =
  /(?:hooks\.slack\.com\/services\/\w{8,14}\/\w{8,14}|discord(?:app)?\.com\/api\/webhooks\/\d{15,22})\/|[?&](?:sig|key)=/g;
const WEBHOOK_VALUE = /[\w%-]*/y;
const AWS_SECRET = /(?<![\w+/])[A-Za-z\d+/]{40}(?![\w+/=])/;

function addPieces(value: string, start: number, secrets: Secret[]): void {
  for (const piece of piecesOf({ kind: kindOf(value), value, start, end: start + value.length })) secrets.push(piece);
}

/** Drops the stop that ends a sentence, and a host after `@`. What may itself be a host or a file is no secret. */
function withoutTarget(run: string): string {
  const value = run.endsWith(".") ? run.slice(0, -1) : run;
  const target = value.search(HOST_OR_FILE);
  return target < 0 ? value : value.slice(0, Math.max(0, value.lastIndexOf("@", target)));
}

function addValue(text: string, start: number, name: string, secrets: Secret[]): void {
  const run = matchAt(start === 0 || /["']/.test(text.charAt(start - 1)) ? QUOTED_VALUE : BARE_VALUE, text, start);
  const end = start + run.length;
  const isCode = /^[$%@*&.]/.test(run) || text[end] === "(";
  const value = isCode ? "" : withoutTarget(run);
  if (value.length >= (IS_PASSWORD.test(name) ? 12 : 16) && looksRandom(value)) addPieces(value, start, secrets);
}

/** The place marks a password in a URL, so it need only not be a word, a number or a stand-in. */
function isUrlPassword(value: string): boolean {
  const isStandIn =
    isPlaceholder(value) || /^\$|^%[A-Z_]+%$|pass(?:word|wd)?[\d!]*$|^(?:my)?(?:secret|test|admin)/i.test(value);
  return value.length >= 8 && classChanges(value) > 0 && /\d/.test(value) && !isStandIn && !HOST_OR_FILE.test(value);
}

/** Values that their surroundings show to be secret. `key` is the name of the property that holds the text. */
export function namedSecrets(text: string, key: string | undefined): Secret[] {
  const secrets: Secret[] = [];
  const property = key === undefined ? null : PROPERTY.exec(key);
  if (property && !HARMLESS.test(before(property.input, property.index, 16))) {
    addValue(text, matchAt(LEADING_SCHEME, text, 0).length, property[0], secrets);
  }
  eachMatch(NAMED, text, (match) => {
    if (!HARMLESS.test(before(text, match.index, 16)) && !isVerdict(text, match.index))
      addValue(text, endOf(match), match[0], secrets);
  });
  eachMatch(URL_PASSWORD, text, (match) => {
    const [whole, value = "", at] = match;
    if (whole.startsWith(":") && !at) return;
    if (isUrlPassword(value)) addPieces(value, endOf(match) - value.length, secrets);
  });
  eachMatch(WEBHOOK, text, (match) => {
    const value = matchAt(WEBHOOK_VALUE, text, endOf(match));
    if (value.length >= 24 && /[g-z]/i.test(value) && looksRandom(value)) addPieces(value, endOf(match), secrets);
  });
  return secrets;
}

/** An AWS secret has no prefix. In a credentials file or a table, it shortly follows its key id. */
export function awsSecretAfter(text: string, keyId: Secret): Secret[] {
  const match = keyId.kind === "aws-key-id" ? AWS_SECRET.exec(text.slice(keyId.end, keyId.end + 120)) : null;
  if (!match || /^[\da-f]+$/.test(match[0]) || !looksRandom(match[0])) return [];
  return [{ kind: "secret", value: match[0], start: keyId.end + match.index, end: keyId.end + endOf(match) }];
}
