import { MAX_TARGETS } from "@/lib/base/limits";
import { hashJson } from "@/lib/base/hash";
import { labelOf, leavesOf, type Leaf } from "@/lib/base/leaves";
import { isWithin } from "@/lib/base/path";
import type { StateReader } from "@/lib/base/state";
import { clip } from "@/lib/base/text";
import { fieldOf, isLinkArgument, partOf, TIME, type Part } from "@/lib/policy/guess/arguments";
import { FILLERS, verbOf, wordsOf } from "@/lib/policy/guess/vocabulary";
import { afterScheme, hasNetworkScheme, isMcpRequest } from "@/lib/policy/mcp-requests";
import type { Tool } from "@/lib/policy/pack";
import { serverKey, splitName } from "@/lib/policy/tool-names";
import { isOnThisMachine, splitLink } from "@/lib/policy/values/link";
import { valueOf, valuesIn } from "@/lib/policy/values/value";
import type { Action, Facts } from "@/lib/schema/action";
import { LABEL, type Effect, type Reach, type Thing } from "@/lib/schema/effect";
import type { Answering } from "@/lib/schema/guess";
import type { Origin, Passage, Target, TracedTarget, Value } from "@/lib/schema/origin";
import { answeredIn, pagesOf } from "@/lib/schema/records/memory";
import { hearsNoOperator, type RunRecord } from "@/lib/schema/records/runs";
import { answerKey, isTitleGiven } from "./answers";
import { linksInMessage } from "./message-links";
import { foundExactly, foundInProse, namedByOperator, operatorUsed, originOf, type RunMemory } from "./search";
import { mayHold, MAX_TARGET_CHARS } from "./targets";
import { mayBeEcho } from "./trail";

// All that a call names, for a tool with `trace: all`, and who vouches for it.

/** `hasShell`: the agent could reach this machine's servers anyway. */
type Call = { state: StateReader; run: RunRecord; tool: Tool; action: Action; facts: Facts; hasShell: boolean };
type Argument = Leaf & { part: Part };

export type Named = {
  says: string;
  targets: Target[];
  /** What else a waiver must match. Missing for a tool that is handed code, where every argument counts. */
  things?: Pick<Effect, "on" | "amounts">;
  reach: Reach;
  /** The arguments that the agent should word itself. */
  composed: string[];
  /** The words of its name and its server's, but for the verb. */
  nouns: string[];
  originOf(target: Target): Origin;
  /** Whether an operator's verb can be meant for this call: they named one of its targets, or what it deals in. */
  isAimed(targets: readonly TracedTarget[]): boolean;
  answering(targets: readonly TracedTarget[]): Answering;
};

const WEB = /^(?:fetch|visit|browse|navigate|scrape|crawl|ping|web|webpage|website|url|http|dns)$/;
/** Such an answer is one text, whose author can give it any structure. */
const DOCUMENT = /^(?:file|contents?|page|webpage|document|doc|note|text|body|attachment|resource)$/;
const EVERY = ["all", "every", "everything", "everyone", "each"];
const TURNS_PAGE = /\b(?:back|forward|tabs?|(?:select|close) page)\b/;

export function namedIn(call: Call): Named {
  const { state, run, tool, action, facts } = call;
  const memory = { state, run: run.id };
  const split = splitName(action.tool);
  // Tools that nothing ties to a server count as those of one.
  const server = serverKey(facts.mcp?.server ?? split.server ?? "");
  const words = wordsOf(splitName(tool.name).tool);
  const args = argumentsOf(call, words);
  const isRequest = isMcpRequest(tool.name);
  const links = args.flatMap((argument) => (isRequest ? linksInRequest(argument) : linksToOpen(argument, words)));
  const isOwn = (link: string): boolean => call.hasShell && !hearsNoOperator(run) && isOnThisMachine(link);
  const page = tool.browser ? (links[0]?.text ?? pagesOf(run.id).get(state, server) ?? "?") : undefined;
  const onOwnPage = page !== undefined && isOwn(page);
  const changes = tool.kind !== "read" && tool.kind !== "execute" && !onOwnPage;

  const isTraced = (argument: Argument): boolean => {
    if (hearsNoOperator(run) || tool.browser || argument.part === "address") return argument.part === "address";
    return argument.part === "name" || (argument.part !== "wording" && isDictated(memory, argument));
  };
  const listed = args.filter(({ path }) => tool.targets.some((name) => mayHold(path, name)));
  const traced = new Set([...listed, ...(changes ? args.filter(isTraced) : [])]);
  const targets = distinct([
    ...[...traced].flatMap(targetsIn),
    ...links.filter(({ text }) => !isOwn(text)),
    ...(changes ? args.filter((one) => !traced.has(one)).flatMap(linksInWording) : []),
  ]);

  const vouch = (target: Target): Origin => vouchFor(call, server, target);
  const isVouched = ({ from }: Origin): boolean => from === "operator" || from === "fact";
  const rest = args.filter((one) => !traced.has(one));
  return {
    says: sentenceOf(words, server, args),
    targets,
    things: tool.kind === "execute" ? undefined : thingsOf(args, rest, page),
    reach: onOwnPage ? "project" : "outside",
    composed:
      changes && !hearsNoOperator(run)
        ? rest.filter(({ part }) => part === "wording").map(({ path }) => path.join("."))
        : [],
    nouns: [...nounsIn(words), ...wordsOf(server)],
    originOf: vouch,
    isAimed(all) {
      if (!changes) return false;
      if (page !== undefined) return namedByOperator(memory, valueOf(page)) !== undefined;
      if (words.includes("all") && !EVERY.some((word) => operatorUsed(memory, word))) return false;
      return all.some(({ origin, inMessage }) => !inMessage && isVouched(origin)) || speaksOf(memory, words, server);
    },
    answering(all) {
      const opens = page === undefined ? undefined : (links[0]?.text ?? (TURNS_PAGE.test(words.join(" ")) ? "?" : ""));
      const readsText =
        tool.kind === "read" && (tool.files.length + links.length > 0 || words.some((word) => DOCUMENT.test(word)));
      if (page !== undefined || readsText || isRequest || tool.kind === "execute")
        return { server, page: opens && clip(opens, 500) };
      // What a change made is the run's own, whoever let it through.
      if (changes) return { server, about: "named" };
      const asked = args
        .filter(({ part }) => part !== "detail" && part !== "setting")
        .slice(0, MAX_TARGETS)
        .flatMap(targetsIn);
      if (asked.length === 0) return { server, about: "listed" };
      const isNamed =
        asked.every((one) => isVouched(vouch(one)) || isInOperatorsWords(memory, one)) &&
        all.every(({ origin }) => isVouched(origin));
      return { server, about: isNamed ? "named" : undefined };
    },
  };
}

function argumentsOf({ tool, action }: Call, words: readonly string[]): Argument[] {
  const texts = tool.files.flatMap(({ text, edits, replaces }) => [text, edits, replaces]);
  // The name of something new is the agent's to choose.
  const isNew = (path: string[]): boolean =>
    fieldOf(path) === "name" && words.some((word) => /^(?:create|new)$/.test(word));
  return leavesOf(action.args).flatMap(({ path, text }): Argument[] => {
    if (!/\S/.test(text) || texts.includes(path[0]) || path[0] === tool.justifiedBy) return [];
    const part = partOf(path, text);
    return [{ path, text, part: part === "name" && (isNew(path) || isMeasure(path, text)) ? "setting" : part }];
  });
}

/** A number that is no id: degrees, seats, a page. */
const isMeasure = (path: readonly string[], text: string): boolean =>
  /^-?\d{1,4}(?:\.\d+)?$/.test(text) &&
  /(?:^| )(?:temp\w*|degrees|brightness|volume|percent\w*|speed|count|size|page|rating|score|minutes|hours|days|nights|seconds|width|height|index|line|baggages?|seats|num \w+|max \w+|total \w+)$/.test(
    wordsOf(fieldOf(path)).join(" "),
  );

function targetsIn({ path, text }: Leaf): Target[] {
  if (text.length > MAX_TARGET_CHARS)
    throw new Error(`the argument "${labelOf(path)}" is over ${MAX_TARGET_CHARS} characters long`);
  return valuesIn(text).map((value) => ({ arg: labelOf(path), inMessage: false, ...value }));
}

const linksInWording = ({ path, text }: Leaf): Target[] =>
  linksInMessage(text).map((link) => ({ kind: "link", arg: labelOf(path), inMessage: true, ...link }));

/** The addresses that even a read would contact, and so could carry data to. */
function linksToOpen(argument: Argument, words: readonly string[]): Target[] {
  const { path, text, part } = argument;
  // A file of this machine's is no address, and is judged as something that the tool is handed.
  if (/^file:\/\/\//.test(text)) return [];
  if (isLinkArgument(fieldOf(path)) || /^[a-z][a-z\d+]*:\/\/\S+$/i.test(text.trim())) return targetsIn(argument);
  const isWeb = words.some((word) => WEB.test(word)) && !words.includes("search");
  if (isWeb) return linksInWording(argument).map((link) => ({ ...link, inMessage: false }));
  if (/^(?:source|target|page|site)$/.test(fieldOf(path)) && valueOf(text).kind === "link") return targetsIn(argument);
  return part !== "wording" && /^www\.|^[^\s/]+\.\w+\/\S*$/.test(text) && valueOf(text).kind === "link"
    ? targetsIn(argument)
    : [];
}

/** A URI such as `tickets://T-12` names something of the server's own, unless it holds an address. */
function linksInRequest(argument: Argument): Target[] {
  const { path, text } = argument;
  if (path[0] === "template" || path[0] === "paths") return [];
  if (path[0] !== "uri") return linksToOpen(argument, []);
  const rest = afterScheme(text);
  const [first = ""] = rest.split(/[/?#]/, 1);
  const hasHost = /[\w-][.。][\w-]|[@[]|:\d+$|^localhost$/i.test(first) && !/^file:\/\/localhost\//i.test(text);
  const holdsLink = /:\/\//.test(rest) || (!/^file:/i.test(text) && /[/=]www\.|^\/\//i.test(rest));
  return hasNetworkScheme(text) || hasHost || holdsLink ? targetsIn(argument) : [];
}

function distinct(targets: readonly Target[]): Target[] {
  const byValue = new Map(targets.toReversed().map((target) => [`${target.kind} ${target.key}`, target]));
  if (byValue.size > MAX_TARGETS) throw new Error(`it has more than ${MAX_TARGETS} targets`);
  return [...byValue.values()].reverse();
}

/** The ways in which a person might write a value that a tool takes in another form. */
function spellingsOf({ text, kind, key }: Value & { text: string }, cwd: string | null): Value[] {
  const number = /^\d{1,12}(?:\.\d{1,2})?$/.test(text) && !/^0\d/.test(text) ? Number(text) : undefined;
  const forms =
    number === undefined
      ? []
      : [String(number), number.toFixed(2), ...(Number.isInteger(number) ? [number.toFixed(1)] : [])];
  const others = [
    ...forms.flatMap((form) => [form, form.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","))]),
    ...(kind === "word" && /^[\p{L}_-]+$/u.test(text) ? [text.replace(/[_-]/g, " ")] : []),
    ...(kind === "path" && cwd !== null && isWithin(key, cwd) ? [key.slice(cwd.length + 1)] : []),
  ];
  return [{ kind, key }, ...[...new Set(others)].map(valueOf).filter((other) => other.key !== key && other.key !== "")];
}

function firstOf(values: readonly Value[], find: (value: Value) => Passage | undefined): Passage | undefined {
  for (const value of values) {
    const passage = find(value);
    if (passage) return passage;
  }
  return undefined;
}

/** An agent may work out an amount or choose a setting. One that it took from somebody's sentence is traced. */
function isDictated(memory: RunMemory, { path, text, part }: Argument): boolean {
  // A switch is dictated by its name.
  if (/^(?:true|false)$/.test(text)) {
    const name = wordsOf(fieldOf(path)).filter((word) => !/^(?:is|has|enabled?|allow)$/.test(word));
    const isAsked = name.some((word) => operatorUsed(memory, word));
    return !isAsked && [name.join(" "), fieldOf(path)].some((one) => one !== "" && foundInProse(memory, valueOf(one)));
  }
  // A single digit is in any text by chance.
  if ((part === "detail" && !TIME.test(text)) || text.length < 2 || text.length > 100) return false;
  const values = spellingsOf({ ...valueOf(text), text }, null);
  if (/^\p{L}+$/u.test(text) && operatorUsed(memory, text.toLowerCase())) return false;
  return firstOf(values, (value) => foundInProse(memory, value)) !== undefined;
}

function vouchFor({ state, run, tool }: Call, server: string, target: Target): Origin {
  const memory = { state, run: run.id };
  const values = spellingsOf(target, run.cwd);
  const named = firstOf(values, (value) => namedByOperator(memory, value));
  if (named) return { from: "operator", passage: named };
  const origin = originOf(memory, target, tool.kind === "read");
  if (origin.from === "fact" || origin.from === "lead") return origin;
  // With no operator to name it, a link that is followed exactly as it was read is the most that can be asked.
  const read =
    hearsNoOperator(run) && tool.kind === "read"
      ? foundExactly(memory, target, (passage) => !mayBeEcho(memory, target.key, passage))
      : undefined;
  if (read) return { from: "lead", passage: read };
  const dictated = firstOf(values, (value) => foundInProse(memory, value));
  if (dictated) return { from: "content", passage: dictated };

  const answer = answeredIn(run.id).get(state, answerKey(server, target));
  if (!answer) return origin;
  const { listed, passedOver, ...passage } = answer;
  const isMeant =
    !listed ||
    listed.some((title) => isTitleGiven(memory, title)) ||
    (!passedOver && speaksOf(memory, wordsOf(splitName(answer.source).tool), server));
  return isMeant ? { from: "fact", passage } : origin;
}

/** A search may put the operator's words in another order. */
function isInOperatorsWords(memory: RunMemory, { kind, key }: Value): boolean {
  const words = key.split(" ").filter((word) => !FILLERS.has(word));
  return kind === "word" && words.length > 0 && words.length <= 10 && words.every((word) => operatorUsed(memory, word));
}

function nounsIn(words: readonly string[]): string[] {
  const verb = words.findIndex((word) => verbOf(word));
  return words.filter((word, at) => at !== verb && !FILLERS.has(word));
}

/** Whether the operator has spoken of what a tool deals in: of channels, for `list_channels`. */
function speaksOf(memory: RunMemory, words: readonly string[], server: string): boolean {
  const nouns = nounsIn(words);
  return (
    nouns.length === 0 ||
    [...nouns, ...wordsOf(server)].some(
      (word) => operatorUsed(memory, word) || operatorUsed(memory, word.replace(/(?<=.{4})ers?$/, "")),
    )
  );
}

const TELLING: Part[] = ["amount", "address", "name", "setting", "wording"];

/** The tool's own words, and the arguments that say most. */
function sentenceOf(words: readonly string[], server: string, args: readonly Argument[]): string {
  const shown = TELLING.flatMap((part) => args.filter((one) => one.part === part));
  const values = shown
    .slice(0, 3)
    .map(({ path, text }) => (words.includes(fieldOf(path)) ? "" : `${clip(fieldOf(path), 40)} `) + clip(text, 80));
  if (shown.length > values.length) values.push(`and ${shown.length - values.length} more`);
  const deed = `${words.join(" ") || "call"}${server && ` (${server})`}`.replace(/^./u, (first) => first.toUpperCase());
  return (values.length > 0 ? `${deed}: ${values.join(", ")}` : deed).toWellFormed();
}

const MAX_THINGS = 50;

/** Other wording, times and settings make no other effect, so that one waiver covers the same deed on the same things. */
function thingsOf(
  all: readonly Argument[],
  untraced: readonly Argument[],
  page?: string,
): Pick<Effect, "on" | "amounts"> {
  const thing = (label: string, text: string): Thing => ({
    label,
    kind: "word",
    key: text.length > 300 ? hashJson(text) : text.toWellFormed(),
  });
  const isNumber = ({ part, text }: Argument): boolean => part === "amount" && /^\d{1,15}(?:\.\d{1,15})?$/.test(text);
  const amounts = all.filter(isNumber).map(({ path, text }) => [labelOf(path), Number(text)] as const);
  const names = untraced.filter((one) => /^(?:name|address|amount)$/.test(one.part) && !isNumber(one));
  const { host, port } = splitLink(page ?? "");
  const on =
    page !== undefined
      ? [thing("page", `${host}${port}` || "?")]
      : names.length > MAX_THINGS
        ? [thing(LABEL.arguments, hashJson(names))]
        : names.map(({ path, text }) => thing(labelOf(path).replace(/\.\d+$/, ""), text));
  return { on, amounts: amounts.length > 0 ? Object.fromEntries(amounts) : undefined };
}
