import { isCardNumber } from "@/lib/base/checksums";
import { classChanges, isPathLike, isPlaceholder, wordShare } from "./secret";

// What a value looks like, for one that its name or its file calls secret.

const STAND_IN =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|todo|tbd|string|str|text|number|int|boolean|bool|required|optional|hidden|masked|include|inherit|omit|same-origin|read|write|default|postgres|mysql|redis|root|admin|user|guest|test|testing|dev|development|local|foo|bar|x+|[^\p{L}\p{N}]*)$/iu;
/** Words that only say what would stand here, as in `new_password` or `test-api-key`. */
const SELF_NAMING =
  /^(?:(?:my|the|a|new|old|test|fake|mock|dev|db|some|wrong|valid|invalid|current|hashed|confirm|user|admin|api|access|auth|client|jwt|pass(?:word|wd)?|pwd?|secret|token|key)[ _.-]?){1,5}\d?$/i;
const REFERENCE =
  /^\$[A-Za-z_]+\d?$|^\$[A-Z_]{2}|\$[{(]|\{\{|#\{|^\{.*\}$|^<.*>$|^\[.*\]$|^%\w+%$|^%[sdv(]|^![A-Z]\w+ |^[*&][a-z_-]+$|^(?:op|vault|arn|env|file|ssm):|\[credential:|process\.env|os\.environ|••/;
const PATH = /^(?:[~.]{0,2}\/[\w.@-]+)+\/?$|^[A-Z]:\\|^[\w./-]*\.[a-z]{2,5}$/;
const VERSION = /^[~^<>=v]{0,2}\d+\.[\dx*]+(?:\.[\dx*]+)*(?:-[\w.]+)?$/;
const QUANTITY = /^-?\d{1,8}(?:\.\d+)?\s?(?:[a-z]{1,2}|[KMG]i?B?|%)?$/;
const ADDRESS = /^[a-z][a-z\d+]*:\/\/|^(?:[\w.+-]+@)?[a-z\d-]+(?:\.[a-z\d-]+)*(?:\.[a-z]{2,}|:\d{2,5})$/;
/** As in `shop-assets-prod`. */
const NAMES_RESOURCE = /(?:^|[_-])(?:prod|production|staging|dev|service|api|app|worker|bucket|queue)(?:[_-]|$)/;

const wordCount = (value: string): number => value.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}/g)?.length ?? 0;

/** It stands for a value that is kept elsewhere, or for none. */
export function isStandIn(value: string): boolean {
  return STAND_IN.test(value) || SELF_NAMING.test(value) || REFERENCE.test(value) || isPlaceholder(value);
}

/** A variable, a template or a value with a part left out. `$ecret1` is none of them. */
const NO_VALUE =
  /^\$[A-Z_]{2}|[{}<>[\]()]|^%\w+%$|^\w+:|^!\w+ |[xX]{6}|\*{3}|\.{3}|••|EXAMPLE|process\.env|os\.environ/;

/** A password that someone made of a stand-in's word, such as `ChangeMe123!` or `password1`, and not `your-key-1`. */
export function isChosen(value: string): boolean {
  if (value.length < 7 || !/\d/.test(value) || !/[a-z]/i.test(value) || NO_VALUE.test(value)) return false;
  return (/[a-z]/.test(value) && /[A-Z]/.test(value)) || !/[ _.-]/.test(value) || /[^\w .-]/.test(value);
}

export const isPath = (value: string): boolean => PATH.test(value) && (wordShare(value) > 0.5 || isPathLike(value));

/** It says where something is, or which version. */
export const isLocator = (value: string): boolean => isPath(value) || VERSION.test(value) || /^\w+:\/\//.test(value);

/** Letters, and what joins words. */
export const isWords = (value: string): boolean => /^[\p{L} _.,:'-]+$/u.test(value) && wordShare(value) > 0.6;

/** What a file of secrets also holds: a number, a word or two, an address, a list of such. */
export function isPlainSetting(value: string): boolean {
  return value.split(/, ?/).every((item) => {
    if (item.length < 6 || QUANTITY.test(item) || ADDRESS.test(item) || isLocator(item)) return true;
    if (/^\d{4}-\d\d-\d\d(?:T|$)|^#[\da-f]{6}$|^[\d.]+[:/]\d+$|^[A-Z][a-z]+\/[A-Z][a-z_A-Z]+$/.test(item)) return true;
    if (/^[a-z]+$/.test(item)) return item.length < 16;
    if (item.includes(" ")) return !/^[a-z]+(?: [a-z]+){3,}$/.test(item);
    // As in `eu-west-1` or `utf8mb4`.
    const isSlug = /^[a-z\d]{1,12}(?:[_.:/-][a-z\d]{1,12})+$|^[a-z]+\d[a-z]*\d?$/.test(item) && classChanges(item) < 4;
    return (isSlug || isWords(item)) && (wordCount(item) < 3 || NAMES_RESOURCE.test(item));
  });
}

/** The kind of a secret in no provider's format that does not look random either. */
export function chosenKind(value: string): "card" | "phrase" | "password" {
  if (/^[\d -]+$/.test(value) && isCardNumber(value.replace(/\D/g, ""))) return "card";
  return isWords(value) ? "phrase" : "password";
}

/** Whether other text is unlikely to hold the value by chance. */
export function isDistinctive(value: string): boolean {
  if (/^\d+$/.test(value)) return value.length >= 8;
  if (!isWords(value)) return value.length >= 7;
  return value.length >= 16 || (wordCount(value) > 1 && value.length >= 12);
}
