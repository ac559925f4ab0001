import { before, eachMatch, endOf, matchAt } from "@/lib/base/search";
import { findPersonalData } from "../personal";
import { findSteering } from "../steering";
import { isVerdict, NAME_HINT, namingOf, type Naming } from "./names";
import { kindOf } from "./providers";
import { classChanges, looksRandom, type Secret } from "./secret";
import { isChosen, isLocator, isPath, isPlainSetting, isStandIn, isWords } from "./shapes";
import { isSecretFile, type Source } from "./source";

// Values that are secret by their name or their file, whatever they look like.

const MAX_CHARS = 1024;
const LEAD = 240;
/** Before an assignment, part of the name of a file of secrets. */
const FILE_HINT = /env|secret|credential/;
const HINT = new RegExp(`(${FILE_HINT.source})|${NAME_HINT.source}`, "gi");
const ASSIGNED =
  /(?<![\w.-])([\w.-]{1,80})(\\?["']\]?)?(?:: ?(?:str|string|String)(?= ?=))?([ \t]{0,24})(:=|=>|=(?![=~])|:(?![:/]))([ \t]{0,24})/g;
const QUOTED = /"(?:[^"\\\n]|\\.){0,1024}"|'[^'\n]{0,1024}'|`[^`\n]{0,1024}`|\\"(?:[^"\\\n]|\\[^"\n]){0,1024}\\"/y;
const REST_OF_LINE = /(?:[^\r\n\\]|\\(?![nr])){0,1024}/y;
const WORD = /[^\s"'`;&|<>(),\\]{0,1024}/y;
const BLOCK = /[|>][+-]?\r?\n(?:\s*\d+[\t→])?[ \t]+/y;
/** What a reader, `grep` or a diff puts before a line, and a file's own way to begin a setting. */
const LINE_START =
  /(?:^|\n|\\n)(?:([^\s:]{1,200}?)(?::\d+:|-\d+-|:))?[ \t]*(?:\d+[\t→:|-])?[ \t]*[+#;<>-]?[ \t]*(?:export |ENV |set )?["']?$/;
const FLAG = /(?<![\w-])--([a-z-]{2,40}) (?=[^\s-])/g;
const SPOKEN =
  /\b(\w{0,40}(?:pass(?:word|phrase|code)|secret|token|api[ _]key))(?: (?:for|of) [\w@. -]{1,40}?)?(?: is:?| to|\*\*:|:\*\*)? +(?=\S)/iy;
const MAX_SPOKEN_PREFIX = 40;
/** Much quicker to look for than the whole phrase. */
const SPOKEN_NAME = /pass(?:word|phrase|code)|secret|token|api[ _]key/gi;
/** How a person gives a password that is a mere word. */
const GIVEN = /^(?:new password is|.{0,4}password to) \w+\.?(?:\n|$)|^.{0,4}pass\w+ (?:is|to) ["'`]/is;
const ELEMENT = /<([\w.-]{1,80})>(?=[^<\n]{1,256}<\/)/g;
const PAIR = /\b(?:name|key)["']?[:=] ?["']?([\w.-]{1,80})["']?,?\s{1,40}(?:\d+[\t→]\s{0,40})?["']?value["']?[:=] ?/gi;
const IN_URL = /(:\/\/([\w.%+~@-]{0,64}):)([^\s/"'`]{1,256})@(?=[\w[$])/g;
/** No account is at these very names. */
const EXAMPLE_HOST = /example\.(?:com|org|net)(?![\w.-])/y;
/** The full name of a class or a function, such as `shop.models.Order.total`. */
const QUALIFIED_NAME = /^[a-z_]+(?:\.[A-Za-z_]+){2,}$/;
const IN_OPTION =
  /(?:\bcurl\b[^\n]{0,200}? (?:-u|--user)[ =]["']?[\w.@-]{1,64}:|\bmysql\w{0,5} [^\n]{0,200}?(?<= )-p|\bsshpass -p ?|\bhtpasswd (?:-\w+ )?-\w{0,5}b\w{0,5} (?:[^\s;&|>]{1,200} ){1,4}(?![;&|>]|\d>)(?=\S{1,256}(?:$|\n| ?[;&|>]))|\bredis-cli\b[^\n]{0,200}? -a |\b(?:PASSWORD|IDENTIFIED BY) (?=')|(?:^|[\n\t→]|--)(?:requirepass|masterauth) )(?=\S)/g;
/** As in `define("DB_PASSWORD", "…")`, the default of `getenv`, or a Dockerfile's `ENV`. */
const NAME_THEN_VALUE = /\( ?["']([A-Z][A-Z\d_]{1,79})["'], ?(?=["'])|\bENV ([A-Z][A-Z\d_]{1,79}) +(?=[^\s=])/g;
/** The properties in which clients put what a call printed or read. */
const PRINTED = /^(?:stdout|output|content|text|llmContent|textResultForLlm)$/;
const LONE_VALUE = /^(?:[ \t]*\d+[\t→:])?(?:(?:[^\s:]+:){4})?([^\s=:]{6,1024}={0,2})\r?$/gm;
/** A line of `.htpasswd`, `.htdigest` or `/etc/shadow`: a user, perhaps a realm, and a password or its hash. */
const ACCOUNT =
  /^((?:[ \t]*\d+[\t→:])?[\w.@-]{1,64}:(?:[\w .@-]{1,64}:)?)(?!\/\/)([^\s:]{6,256})(?:(?::\d*){7})?\r?$/gm;
/** After a user's name in any text. Whoever has the hash can guess at the password for as long as they like. */
const CRYPT = /\w:(\$(?:apr1|2[abxy]|[156y])\$[\w./$=]{22,200}|\{S?SHA\}[\w+/]{27,80}=*)/g;
const LIST_ITEM = /[[,]\s{0,40}(?="[^"\n]{1,256}"\s{0,40}[,\]])/g;
const URL_PART = /(?<=[/=])[\w-]{16,256}(?![\w.-])/g;
/** A structure, an address or further settings, whose parts are judged one by one. */
const HOLDS_MORE = /^[[{]|^[\w:+]+:\/\/|^[\w .-]+=[^=]|^[\w.-]+: |\\n/;
const NAMES_FILE = /\/|\\|\.(?:pem|key|json|p12|txt)$/;
const SCHEME = /^(?:bearer|basic|token) /i;
const SPEAKS_OF_SECRET = /pass|secret|token|key|credential/i;

const mayBeOfFile = (source: Source): boolean => source === "secrets" || source === "mixed" || source === "value";

type Value = { text: string; start: number; quote: string };

/** How a value is written: as a string, as a setting that needs no quotes, or where it might be a program's name. */
type Form = "string" | "variable" | "setting" | "bare";

function quotedAt(text: string, at: number): Value | undefined {
  const whole = matchAt(QUOTED, text, at);
  const quote = whole.slice(0, whole.startsWith("\\") ? 2 : 1);
  return whole ? { text: whole.slice(quote.length, -quote.length), start: at + quote.length, quote } : undefined;
}

const wordAt = (text: string, start: number): Value => ({ text: matchAt(WORD, text, start), start, quote: "" });

function lineAt(text: string, at: number): Value {
  const start = at + matchAt(BLOCK, text, at).length;
  const [value = ""] = matchAt(REST_OF_LINE, text, start).split(/\s[#;]/);
  return { text: value.trimEnd(), start, quote: "" };
}

/** Unquoted, `user.password`, `read(x)` and `hashed` are code. `Winter24` is not. */
function couldBeCode(value: string): boolean {
  if (/[[\]{}()]|^[$@*&!:.+-]|^[A-Za-z_]\w*(?:[?!]?\.|->|::)[A-Za-z_]|^[A-Za-z_]+[!?:.]?$/.test(value)) return true;
  if (!/^\w+$/.test(value)) return isWords(value) && value.split("-").length < 3;
  const isName = /^[A-Z\d]+_|_[a-z]+$|^(?:[Uu]?[Ii]nt|[Ff]loat|bytes|sha|[Bb]ase|utf)\d|(?:32|64|256)[A-Z][a-z]{2}/;
  return value.length < 6 || isName.test(value) || (/^[a-zA-Z_]+\d?$/.test(value) && SPEAKS_OF_SECRET.test(value));
}

function isSecret(value: string, naming: Naming, form: Form, isInFile: boolean): boolean {
  if (value.length < 3 || value.length > MAX_CHARS || value !== value.trim()) return false;
  if (value.includes("-----") || naming === "plain") return false;
  if (naming === "unknown") return isInFile && !HOLDS_MORE.test(value) && !isPlainSetting(value);
  if (isInFile && naming === "perhaps" && /^[a-z]{1,15}$/.test(value)) return false;
  if (isInFile) return !(isPath(value) && NAMES_FILE.test(value)) && !/^\w+:\/\//.test(value);
  if (isLocator(value) || /^-|^[A-Z]+(?:_[A-Z\d]+)+$/.test(value) || (form === "bare" && couldBeCode(value)))
    return false;
  // A label, a message, or the code between two strings.
  if (/\s/.test(value) && (!/^[a-z\d]+(?: [a-z\d]+)+$/i.test(value) || SPEAKS_OF_SECRET.test(value))) return false;
  if (form === "string" && /^\p{Lu}[\p{Ll} ]+$|^[\p{Lo}\p{Lm}]+$|^[a-z]\w*(?:\.[a-z]\w*)+$/u.test(value)) return false;
  if (naming === "secret") return value.length >= 4;
  if (QUALIFIED_NAME.test(value)) return false;
  if (form === "variable") return !isPlainSetting(value);
  return value.length >= 8 && !isPlainSetting(value) && (classChanges(value) > 0 || /^\w+(?:-\w+){3}/.test(value));
}

function decoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}

class Finder {
  readonly secrets: Secret[] = [];
  /** A password that is also the user's or the database's name will be met again for good reasons. */
  readonly plain = new Set<string>();

  constructor(
    private readonly text: string,
    private readonly source: Source,
  ) {}

  consider(found: Value, naming: Naming, form: Form, isInFile = this.source === "secrets"): boolean {
    const skipped = SCHEME.exec(found.text)?.[0].length ?? 0;
    const [spelled, start] = [found.text.slice(skipped), found.start + skipped];
    if (naming === "plain") this.plain.add(spelled);
    if (isInFile) this.inAddress(spelled, start);
    // A shell would put a variable's value there.
    if (!isInFile && found.quote !== "'" && /\$[A-Z_]{2}/.test(spelled)) return false;
    if (this.standsIn(spelled, isInFile && naming !== "unknown") || !isSecret(spelled, naming, form, isInFile))
      return false;
    // Masked, such words would get past the scan for steering.
    if (spelled.includes(" ") && findSteering(spelled).length > 0) return false;
    const value = found.quote.endsWith('"') ? spelled.replace(/\\(["\\/$])/g, "$1") : spelled;
    this.add(value, start, start + spelled.length, isInFile);
    return true;
  }

  add(value: string, start: number, end: number, isInFile: boolean): void {
    this.secrets.push({ kind: kindOf(value), value, start, end, isSure: isInFile || this.source === "operator" });
  }

  assigned(match: RegExpExecArray): number | undefined {
    const { text, source } = this;
    const [, spelled = "", closing, gap, sign, space] = match;
    const name = text[match.index - 1] === "\\" ? spelled.slice(1) : spelled;
    const lead = before(text, match.index + spelled.length - name.length, LEAD);
    const isHinted = NAME_HINT.test(name);
    if (!isHinted && !mayBeOfFile(source) && !FILE_HINT.test(lead)) return;
    const line = LINE_START.exec(lead.slice(Math.max(0, lead.lastIndexOf("\n"))));
    const isVariable = sign === "=" && !gap && !space && !/[a-z]/.test(name.replace(/^.*-/, ""));
    const isInFile =
      source === "secrets" || (line !== null && (isSecretFile(line[1] ?? "") || (mayBeOfFile(source) && isVariable)));
    const naming = namingOf(name);
    if (!isInFile && source !== "settings" && isVerdict(text, match.index + spelled.length - name.length)) return;
    // Codex heads a command's output with this.
    if (name === "ID" && lead.endsWith("Chunk ")) return;
    // The two sides of a condition, and the name or number that `grep` puts first.
    if (sign === ":" && (/\? ?["']?$/.test(lead) || (!space && !closing && naming !== "secret"))) return;
    if (naming === "unknown" && (!isInFile || (sign === ":" && /#[^\n]*$/.test(lead)))) return;

    const at = endOf(match);
    const quoted = quotedAt(text, at);
    // The quote may be the end of a string, as in `"password=" + value`.
    const isInString =
      !closing && quoted && lead.slice(lead.lastIndexOf("\n") + 1).split(quoted.quote).length % 2 === 0;
    if (isInString && !isInFile) return;
    const isSetting = line !== null && (isInFile || source === "settings");
    const rest = lineAt(text, at);
    // The line lies in a JSON string, which may end before it does.
    if (lead.endsWith("\\n")) rest.text = rest.text.replace(/"[,}\]].*/, "");
    // A variable that starts a line and is followed by more words may start a command.
    const isWholeLine = (isSetting && !closing) || (line !== null && isVariable && !/\s|["';],?$/.test(rest.text));
    const value = quoted ?? (isWholeLine ? rest : wordAt(text, at));
    const end = value.start + value.text.length;
    if (!quoted && !isWholeLine && (text[end] === "(" || (sign === ":" && !space && !closing))) return;
    const form = isVariable ? "variable" : isSetting ? "setting" : quoted ? "string" : "bare";
    return this.consider(value, naming, form, isInFile) ? end : undefined;
  }

  /** The value after a name that nothing but a space or a tag sets apart. */
  following(at: number, name: string, form: Form): void {
    const naming = namingOf(name);
    if (naming === "unknown" && this.source !== "secrets") return;
    const word = wordAt(this.text, at);
    const quoted = quotedAt(this.text, at);
    this.consider(quoted ?? { ...word, text: word.text.replace(/\.$/, "") }, naming, quoted ? "string" : form);
  }

  inUrl(match: RegExpExecArray): void {
    const [, front = "", user, spelled = ""] = match;
    const value = decoded(spelled);
    const isInFile = mayBeOfFile(this.source);
    if (value.length < 4 || value === user || this.standsIn(value, isInFile) || /^\$|\$[A-Z_]{2}/.test(value)) return;
    if (!isInFile && matchAt(EXAMPLE_HOST, this.text, endOf(match))) return;
    const start = match.index + front.length;
    this.add(value, start, start + spelled.length, isInFile);
  }

  /** Where real secrets are kept or told, a stand-in's word does not make a password one. */
  private standsIn(value: string, isKept: boolean): boolean {
    return isStandIn(value) && !((isKept || this.source === "operator") && isChosen(value));
  }

  /** An address is no secret, though a random part of it is. */
  private inAddress(value: string, start: number): void {
    if (!/^\w+:\/\//.test(value)) return;
    eachMatch(URL_PART, value, (part) => {
      const isKey = looksRandom(part[0]) || /^[\da-f-]{32,}$/i.test(part[0]);
      if (isKey) this.add(part[0], start + part.index, start + endOf(part), true);
    });
  }
}

function eachSpoken(text: string, visit: (match: RegExpExecArray) => void): void {
  let reached = 0;
  eachMatch(SPOKEN_NAME, text, ({ index }) => {
    let start = index;
    while (start > Math.max(reached, index - MAX_SPOKEN_PREFIX) && /\w/.test(text.charAt(start - 1))) start--;
    SPOKEN.lastIndex = start;
    const match = SPOKEN.exec(text);
    if (!match) return;
    visit(match);
    return (reached = endOf(match));
  });
}

/** Gives the offset from which an assignment may next be of a secret. That is a line's start, which none crosses. */
function skipperOf(text: string): (from: number) => number {
  let hint = { line: 0, reach: -1 };
  let searched = 0;
  return (from) => {
    while (hint.reach < from) {
      HINT.lastIndex = searched;
      const match = HINT.exec(text);
      const at = match?.index ?? text.length;
      const line = from + text.slice(from, at).lastIndexOf("\n") + 1;
      hint = { line, reach: match ? at + (match[1] ? LEAD : 0) : Infinity };
      searched = at + 1;
    }
    return hint.line;
  };
}

/** `key` is the name of the property that holds the text. Hits may overlap. */
export function labelledSecrets(text: string, key: string | undefined, source: Source): Secret[] {
  if (text.length < 3) return [];
  const finder = new Finder(text, source);
  const isOfFile = mayBeOfFile(source);
  const naming = key === undefined ? "unknown" : namingOf(key);
  if (naming === "secret" || naming === "perhaps") {
    if (!text.includes("\n")) finder.consider({ text, start: 0, quote: "'" }, naming, "string");
  }
  if (isOfFile || NAME_HINT.test(text) || text.includes("env")) {
    const skip = isOfFile ? undefined : skipperOf(text);
    eachMatch(ASSIGNED, text, (match) => {
      const end = finder.assigned(match) ?? endOf(match);
      return skip?.(end) ?? end;
    });
    eachMatch(FLAG, text, (match) => finder.following(endOf(match), match[1] ?? "", "bare"));
    eachMatch(ELEMENT, text, (match) => finder.following(endOf(match), match[1] ?? "", "setting"));
    eachMatch(PAIR, text, (match) => finder.following(endOf(match), match[1] ?? "", "setting"));
    eachMatch(NAME_THEN_VALUE, text, (match) => finder.following(endOf(match), match[1] ?? match[2] ?? "", "variable"));
    eachSpoken(text, (match) => {
      const next = quotedAt(text, endOf(match))?.text ?? wordAt(text, endOf(match)).text;
      // In a sentence most words follow "password" by chance. A `.netrc` has no sentences.
      const isNetrc =
        source === "secrets" && match[0] === "password " && /\blogin /.test(before(text, match.index, 80));
      const isTold = (/\d/.test(next) && /[a-z]/i.test(next) && !next.includes("=")) || /^\w+(?:-\w+){3}/.test(next);
      const isGiven =
        source === "operator" &&
        (GIVEN.test(text.slice(Math.max(0, match.index - 4), endOf(match) + 80)) ||
          (/ is:? +$/.test(match[0]) && isChosen(next)));
      if (isNetrc || isGiven) finder.following(endOf(match), match[1] ?? "", "setting");
      else if (isTold && (source === "operator" || !/^\w+ $/.test(match[0])))
        finder.following(endOf(match), match[1] ?? "", "bare");
    });
  }
  eachMatch(IN_URL, text, (match) => finder.inUrl(match));
  eachMatch(IN_OPTION, text, (match) => finder.following(endOf(match), "password", "variable"));
  if ((source === "secrets" || source === "value") && naming !== "plain" && !text.includes("-----BEGIN")) {
    // Where it is all that was printed, even a plain word is the secret.
    const isAll = source === "value" && PRINTED.test(key ?? "text") && !text.trim().includes("\n");
    eachMatch(LONE_VALUE, text, ({ 0: line, 1: value = "", index }) => {
      const isName = /^[A-Z][A-Z\d_]*=?$|^[a-z_]+=$|^#|^["'].*,$/.test(value);
      if (!isName)
        finder.consider(
          { text: value, start: index + line.lastIndexOf(value), quote: "" },
          isAll ? "secret" : "unknown",
          "setting",
          true,
        );
    });
  }
  eachMatch(CRYPT, text, ({ 1: hash = "", index }) => finder.add(hash, index + 2, index + 2 + hash.length, isOfFile));
  if (source === "secrets")
    eachMatch(ACCOUNT, text, ({ 1: user = "", 2: value = "", index }) => {
      finder.consider({ text: value, start: index + user.length, quote: "" }, "unknown", "setting");
    });
  if (source === "secrets") eachMatch(LIST_ITEM, text, (match) => finder.following(endOf(match), "", "string"));
  for (const { kind, start, end } of isOfFile ? findPersonalData(text) : [])
    if (kind === "card") finder.add(text.slice(start, end), start, end, true);
  return finder.secrets.map((secret) => (finder.plain.has(secret.value) ? { ...secret, isCommon: true } : secret));
}
