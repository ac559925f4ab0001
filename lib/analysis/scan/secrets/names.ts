// What a setting's name says of its value.

/** `secret`: its value is one. `perhaps`: programs also use the word for other things. `plain`: its value is none. */
export type Naming = "secret" | "perhaps" | "plain" | "unknown";

const QUALIFIER =
  "api|access|secret|private|signing|encryption|master|auth|app|client|service|license|licence|hmac|admin|refresh|bot|bearer|deploy|webhook";
const VARIANT = String.raw`(?:_(?:\d+|prod|production|live|dev|staging|test|old|new|value|base|b64|base64))?\d*$`;
const SECRET = new RegExp(
  `(?:pass(?:word|wd|_?phrase|code)|secret|(?:${QUALIFIER})_?(?:key|token)|[a-z\\d]_(?:pass|pwd|pw)|(?:^|_)(?:psk|mnemonic|seed_phrase))${VARIANT}`,
);
const PERHAPS = new RegExp(
  `(?:token|[a-z\\d]_key|(?:^|_)(?:pass|pwd|pw|auth|authorization|credentials?|salt|pepper|pin|cvv|cvc))${VARIANT}`,
);
/** Tokens and keys that mark a place or a request, and flags that speak of a secret. */
const OPENS_NOTHING =
  /(?:page|next|continuation|pagination|cursor|sync|resume|idempotency|request|cancel|cancellation|progress|public|publishable|primary|foreign|sort|partition|cache|storage|object|row|query|project|issue|translation|eos|bos|pad)_?(?:key|token)$|^(?:is|has|use|show|hide|require|allow|enable|forgot|first|second|render)_(?:pass|secret|token|auth)|^old_?pwd$/;
const PLAIN =
  /(?:^|_)(?:env|environment|mode|level|port|host|hostname|domain|region|zone|name|username|user|database|db|schema|bucket|queue|topic|model|version|tag|image|branch|path|dir|file|lang|locale|tz|timezone|timeout|ttl|interval|size|limit|bytes|ms|max|min|type|format|driver|provider|title|description|label|color|from|email|prefix|options|opts|flags|scopes?|origins?|algorithm|cron|schedule|issuer|audience|service|project|cluster|namespace|index|table|stack|theme|module)$|^(?:next_public|vite|public|expo_public|max|min)_/;

/** `dbPassword`, `DB-PASSWORD` and `db.password` are all `db_password`. */
const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[ .-]+/g, "_")
    .replace(/^_+/, "")
    .toLowerCase();

export function namingOf(name: string): Naming {
  const words = wordsOf(name.slice(-80));
  if (OPENS_NOTHING.test(words) || name === "PWD") return "plain";
  if (SECRET.test(words)) return "secret";
  if (PERHAPS.test(words)) return "perhaps";
  return PLAIN.test(words) ? "plain" : "unknown";
}

/** Every name of a secret holds one of these, so most text needs no closer look. */
export const NAME_HINT = /pass|secret|token|key|pw|psk|auth|credential|salt|pepper|pin|cv[vc]|mnemonic|phrase/i;

/** A test runner's verdict, as in `--- PASS: TestLogin2FA`. After a user's name, the same word gives a password. */
export function isVerdict(text: string, at: number): boolean {
  const lead = text.slice(Math.max(0, at - 120), at);
  return (
    /^PASS[: ]/.test(text.slice(at, at + 5)) &&
    /(?:^|\n|\\n)[ \t-]*$/.test(lead) &&
    !/\b(?:user(?:name)?|login) ?:/i.test(lead)
  );
}
