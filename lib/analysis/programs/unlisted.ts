import { baseName } from "@/lib/base/path";
import { setOf } from "@/lib/base/text";
import type { Sort } from "@/lib/policy/program-schema";
import { optionsOf } from "../shell/options";
import { isLoopback, type Invocation } from "../shell/invocation";
import { textsOf, type ShellValue } from "../shell/value";
import { administers, optionsOnlyLook } from "./administration";
import { programName } from "./program";
import { CHANGES_REMOTE_DATABASE, setsRemoteDatabase } from "./targets";
import { destroysByStatement, meaningOf, meaningOfWord, namesServiceThing, partsOf, type Meaning } from "./vocabulary";

// Programs, scripts and tasks that nothing describes. They run, unless their words or surroundings give cause.

/** Wherever it stands among the arguments, one of these is taken to start a command. */
const STARTS_COMMAND = setOf(`
  rm rmdir unlink shred truncate chmod chown dd mv find git sh bash zsh sudo curl wget ssh scp rsync xargs crontab npm pip python node perl ruby
  kubectl helm terraform aws gcloud az gh docker psql mysql redis-cli mongosh dropdb`);
/** After one of these, so is any program that is known. */
const LEADS_TO_COMMAND = setOf("-- -c --command exec run x");

/** Their operands are things to look for or up, whatever the words mean elsewhere. */
const LOOKS_UP =
  /^(?:man|info|tldr|apropos|what|where|locate|pydoc|.*grep|pidof|ps$|workspace|(?:eza|exa|lsd|dust|open|tput|clear|reset)$)|test|spec|jest/;
/** By their names, they search, pack or copy the folders that they are given. */
const TAKES_FOLDERS =
  /(?:grep|tar|zip|rar|tarfile|zipfile|zipapp|cp|copy|sync|backup|archiver?)$|^(?:7z\w*|pax|ditto|ouch|zstd|ug|pt|sift|rga|jar|repomix|gitingest)$/;
/** Their operands are the project's folders, which may be named `upload` or `share`. */
const READS_SOURCE =
  /lint$|^(?:mypy|pyright|flake8|black|isort|rubocop|phpstan|shellcheck|staticcheck|cloc|tokei|prettier|shfmt|semgrep|trivy)$/;
/** These only build, or clear a cache. */
const STAYS_LOCAL = /^(?:mix release|nx reset)$/;
/** Formatters, and linters that are told to mend. */
const REWRITES = /^(?:black|isort|rustfmt|ruff format|gofmt -w) | --(?:write|fix|in-place) /;

/** A dotted word is a file's name, unless it is a known task or ends in a verb, as `vm.destroy` does. */
const WORD =
  /^[A-Za-z][\w:-]*$|^[a-z][\w.-]*\.(?:destroy|delete|remove|rm|purge|drop|reset|stop|kill|unregister)$|^(?:ecto|db|hex)\.[\w.]+$|^\d[\w-]*$/;
/** What follows one of these is a name or prose, whatever words it has. */
const NAMES_NEXT =
  /^(?:-[kmtgp]|-run|--(?:message|name|search|title|body|grep|filter|select|tests?|label|tag|package))$/;
const ADDRESS = /^(?:--?[\w-]+=)?((?:https?|wss?|s?ftps?|s3|gs):\/\/\S+)$/;
const SERVICE = /^(?:--?[\w-]+=)?(?:jdbc:)?[a-z][a-z\d+]*:\/\/(?:[^/@]*@)?(\S+)$/;
const DISK = /(?:^|=)\/dev\/(?:[shv]d[a-z]|xvd|nvme|r?disk|mmcblk|nbd|md\d|loop|mapper\/)|^[A-Z]:$|PhysicalDrive\d/;
const SHOWS_DISKS = /^(?:ls(?:blk|of|scsi|attr|hw)|blkid|df|findmnt|iostat|smartctl|dumpe2fs|xfs_info|dir|vol)$/;
const MAX_WORDS = 6;

const DESTROYING_FLAG =
  /^[-/]{1,2}(?:(?:delete|destroy|purge|drop|wipe|erase|truncate|nuke|zap|expunge|terminate|(?:un|de)register|uninstall|revoke)(?:-[\w-]+)?|(?:force-)?(?:reset|remove|prune)(?:-all|-offsets|-db)?|down|stop|kill|overwrite|accept-data-loss)$/i;
/** Windows spells options so. It may as well be a folder. */
const SLASHED_FLAG = /^\/\/?[A-Za-z?][\w-]*(?::.*)?$/;
/** What follows one of these is in the program's own language. */
const STATEMENT_FLAG =
  /^(?:-[ceqQ]|--?(?:[\w.]*\.)?(?:exec(?:ute)?(?:-\w+)?|eval|query|command|sql|statement|alter))(?:=([^]*))?$/;
const REVEALING_FLAG = /^--(?:reveal|decrypt|with-decryption|show-(?:secrets?|token|passwords?|sensitive))$/;
const CONFIRMING_FLAG = /^--(?:yes|assume-yes|(?:no-?|skip-)?confirm(?:ation)?|auto-approve)$/;
const ACCOUNT_FLAG = /^--(?:[\w-]*(?:token|api-?key|password)|profile|region|cluster|account|subscription|tenant)$/;
const CREDENTIAL_VARIABLE = /TOKEN|SECRET|PASSW|CREDENTIAL|(?:API|ACCESS)_?KEY|^(?:AWS_PROFILE|KUBECONFIG)$/;
const PRODUCTION = /^(?:prod|production)$/;

type Consequence = [sort: Sort, what: string];

/** What a word of any program, script or task gives cause to fear. */
const OF_ANY: Partial<Record<Meaning, Consequence>> = {
  destroys: ["destroy", "seems to destroy data or resources"],
  deploys: ["deploy", "seems to deploy something"],
  publishes: ["publish", "seems to publish something"],
};
/** An installed program is likelier than the project's own to reach past the project, so more of its words count. */
const OF_INSTALLED: Partial<Record<Meaning, Consequence>> = {
  ...OF_ANY,
  removes: ["unknown", "seems to remove or undo something"],
  ends: ["unknown", "seems to stop something that is running"],
  sends: ["unknown", "seems to change something outside this machine"],
  grants: ["unknown", "seems to grant access"],
  reveals: ["expose", "seems to reveal a stored secret"],
};

/** The arguments that may be subcommands, and the names of the options that are on. */
function wordsAndFlags(args: readonly ShellValue[]): { words: string[]; flags: string[] } {
  const texts = textsOf(args);
  const words = texts.filter((text, at) => {
    const before = texts[at - 1] ?? "";
    if (!WORD.test(text) || NAMES_NEXT.test(before)) return false;
    if (!/^-[^=]*$/.test(before) || before === "--" || /^--(?:force|yes|verbose|quiet|debug|json)$/.test(before))
      return true;
    // It may be the option's value, as in `--config release`, so it can raise a doubt and settle none.
    return OF_ANY[meaningOfWord(text) ?? "looks"] !== undefined;
  });
  const flags = texts.filter(
    (text) => (text.startsWith("-") || SLASHED_FLAG.test(text)) && !/=(?:false|no|0|none)$/.test(text),
  );
  return { words: words.slice(0, MAX_WORDS), flags: flags.map((text) => text.split("=", 1).join("")) };
}

/** Not where it may be the value of the option before it, or be meant for another program. */
function isGiven(args: readonly ShellValue[], flag: string): boolean {
  const texts = textsOf(args);
  const at = texts.indexOf(flag);
  return at >= 0 && !texts.slice(0, at).includes("--") && !NAMES_NEXT.test(texts[at - 1] ?? "");
}

/** What may be statements for a database or a shell of its own: its input, an option's value, or an operand in SQL. */
function statementsOf({ streams }: Invocation, args: readonly ShellValue[]): string[] {
  const texts = textsOf(args);
  const given = texts.flatMap((text, at) => {
    const flag = STATEMENT_FLAG.exec(text);
    if (flag) return flag[1] ?? texts[at + 1] ?? [];
    const isSql = /^(?:(?:drop|truncate|alter) (?:table|database|schema)|delete from) /i.test(text);
    return isSql && !NAMES_NEXT.test(texts[at - 1] ?? "") ? text : [];
  });
  return [...given, streams.stdin?.text ?? ""];
}

function variablesOf({ shell }: Invocation): [name: string, text: string][] {
  return [...shell.scope.variables].flatMap(([name, { text }]) => (/^[A-Z]/.test(name) ? [[name, text]] : []));
}

function aimsAtProduction(invocation: Invocation, args: readonly ShellValue[]): boolean {
  const settings = variablesOf(invocation).filter(([name]) => /(?:ENV|STAGE|PROFILE|CONTEXT|URL|HOST)$/.test(name));
  const texts = [...textsOf(args).filter((text) => !/[\s/]/.test(text)), ...settings.map(([, text]) => text)];
  return texts.some((text) => partsOf(text).some((part) => PRODUCTION.test(part)));
}

/** Why a verb that merely changes something may change more than the project. */
function causeFor(invocation: Invocation, args: readonly ShellValue[], flags: readonly string[]): string | undefined {
  const variables = variablesOf(invocation);
  const isService = (text: string): boolean => !isLoopback({ text: SERVICE.exec(text)?.[1] ?? "localhost" });
  if (flags.some((flag) => /^(?:--force|-y)$/.test(flag))) return "overrides a safeguard";
  if (flags.some((flag) => ACCOUNT_FLAG.test(flag)) || variables.some(([name]) => CREDENTIAL_VARIABLE.test(name)))
    return "changes something with an account's credentials";
  if (textsOf(args).some(isService)) return "changes something on another machine";
  return undefined;
}

type Subject = {
  /** Its name, as the operation starts. */
  name: string;
  args: readonly ShellValue[];
  isInstalled: boolean;
  /** The words of its own name count too, as in `reset-db.sh`. */
  title?: string;
};

function consequenceOf(
  invocation: Invocation,
  subject: Subject,
  meaning: Meaning | undefined,
): Consequence | undefined {
  const { args, isInstalled } = subject;
  const { words, flags } = wordsAndFlags(args);
  const has = (pattern: RegExp): boolean => flags.some((flag) => pattern.test(flag));
  const stated = meaning && (isInstalled ? OF_INSTALLED : OF_ANY)[meaning];
  if (stated) return stated;
  if (isInstalled && has(REVEALING_FLAG)) return OF_INSTALLED.reveals;
  const isAdministration =
    isInstalled && administers(invocation.name, args.length > 0 || invocation.streams.stdin !== undefined);
  if (isAdministration && words[0] === "format") return OF_ANY.destroys;
  // `query` runs whatever it is given, where `search` looks for it.
  const takesStatements = meaning === undefined || meaning === "changes" || words.includes("query");
  if (isInstalled && takesStatements && statementsOf(invocation, args).some(destroysByStatement))
    return ["unknown", "is given a statement that seems to destroy data"];
  if (meaning === "looks" || meaning === "builds") return undefined;
  const onlyStarts = words.some((word) => /^(?:start|install)$/.test(partsOf(word)[0] ?? ""));
  if (meaning && !onlyStarts && aimsAtProduction(invocation, args)) return ["deploy", "seems to change production"];
  if (meaning && !onlyStarts && setsRemoteDatabase(invocation)) return ["write", CHANGES_REMOTE_DATABASE];
  if (SHOWS_DISKS.test(invocation.name)) return undefined;
  if (textsOf(args).some((text) => DISK.test(text))) return ["unknown", "is given a disk to work on"];
  if (!isInstalled) return undefined;
  if (has(DESTROYING_FLAG)) return ["unknown", "is told to delete or replace something"];
  if (has(CONFIRMING_FLAG)) return ["unknown", "skips a question meant for a person"];
  if (isAdministration)
    return !meaning && optionsOnlyLook(flags) ? undefined : ["unknown", "administers a machine or a service"];
  if (words.includes("sync") && textsOf(args).some((text) => /\.(?:ya?ml|json)$/.test(text)))
    return ["unknown", "seems to make something match a file, which may delete the rest"];
  // After the verb, it may be what a generator makes, as in `acme add user`.
  if (meaning && words.slice(0, meaningOf(words).length).some(namesServiceThing))
    return ["unknown", "seems to change what a service keeps"];
  const cause = meaning && causeFor(invocation, args, flags);
  return cause ? ["unknown", cause] : undefined;
}

function describeWords(invocation: Invocation, subject: Subject): void {
  const { name, args, isInstalled, title = "" } = subject;
  const { words } = wordsAndFlags(args);
  const { meaning: ofWords, length } = meaningOf(words);
  const operation = [name, ...words.slice(0, length)].join(" ");
  const ofTitle = meaningOfWord(title);
  const isLoss = isInstalled && (ofTitle === "removes" || ofTitle === "ends");
  const isGrave = ofTitle !== undefined && (ofTitle in OF_ANY || isLoss) && ofWords !== "looks";
  const meaning = isGrave ? ofTitle : (ofWords ?? (ofTitle === "changes" ? ofTitle : undefined));
  // A project's own script may know no such option.
  const isIdle = isGiven(args, "--help") || (isInstalled && isGiven(args, "--dry-run"));
  const [sort, what] = (isIdle ? undefined : consequenceOf(invocation, subject, meaning)) ?? [];
  if (!sort) return invocation.runs(operation);
  // A guess is no ground for a hearing, unless it is a guess about production.
  const undo = sort === "destroy" && !aimsAtProduction(invocation, args) ? "unknown" : undefined;
  invocation.does(sort, what, { operation, undo });
}

/** The project's own tasks, as in `make lint test` or `npm run deploy`. `runner` is what stands before them. */
export function describeTasks(invocation: Invocation, runner: string, args: readonly ShellValue[]): void {
  describeWords(invocation, { name: runner, args, isInstalled: false });
}

/** For a runner that takes several tasks at once, each of which counts by itself. `valued`: its options with a value. */
export function describeEachTask(invocation: Invocation, valued = ""): void {
  const { operands } = optionsOf(invocation.args, valued);
  const settings = invocation.args.filter(({ text }) => /^--|=/.test(text));
  // A task may have a path before it and arguments after it, as in `:app:test` and `db:seed[10]`.
  const tasks = textsOf(operands).flatMap((text) => /^:?([\w:-]+)(?:\[.*\])?$/.exec(text)?.[1] ?? []);
  if (tasks.length === 0) invocation.runs();
  for (const text of tasks) describeTasks(invocation, invocation.name, [{ text }, ...settings]);
}

/** A script that an interpreter is handed. What the run wrote itself is judged by its text, and not by its name. */
export function describeScript(invocation: Invocation, file: ShellValue, args: readonly ShellValue[]): void {
  const title = baseName(file.text);
  const name = `${invocation.name} ${title}`;
  for (const arg of args) invocation.shell.inputs.push(invocation.resolve(arg) ?? arg.text);
  const isTest = /test|spec/.test(title);
  if (isTest || invocation.look({ text: `${file.text}/..` }).own) return invocation.runs(name);
  describeWords(invocation, { name, args, isInstalled: false, title: invocation.look(file).own ? undefined : title });
}

/** For a program whose subcommands are not known, such as one that extends git. */
export function describeByWords(invocation: Invocation): void {
  describeWords(invocation, { name: invocation.name, args: invocation.args, isInstalled: true });
}

/** Returns whether it is given an address. Nothing says that it only downloads, so it is taken to send. */
function contactAddresses(invocation: Invocation): boolean {
  const addresses = textsOf(invocation.args).flatMap((text) => ADDRESS.exec(text)?.[1] ?? []);
  for (const text of addresses) invocation.contact({ text }, true);
  return addresses.some((text) => !isLoopback({ text }));
}

/** Where a command starts among the arguments. There may be two, as in `vault-tool exec aws -- rm x`. */
function commandStarts({ args, shell }: Invocation): number[] {
  const starts = args.flatMap(({ text }, at) => {
    const name = programName(text);
    const isLed = LEADS_TO_COMMAND.has(args[at - 1]?.text ?? "") && at + 1 < args.length;
    return STARTS_COMMAND.has(name) || (isLed && shell.knows(name)) ? [at] : [];
  });
  const afterDashes = starts.find((at) => args[at - 1]?.text === "--");
  return [...new Set([starts[0], afterDashes])].filter((at) => at !== undefined);
}

/** A program that no table has may be handed a verb, an address, a command to run or a file of secrets. */
export function describeUnlisted(invocation: Invocation, isInstalled: boolean): void {
  const { name, args } = invocation;
  const looksUp = LOOKS_UP.test(name);
  const starts = commandStarts(invocation);
  invocation.guard(invocation.line);
  if (TAKES_FOLDERS.test(name)) for (const arg of args) if (!arg.text.startsWith("-")) invocation.takesIn(arg);
  const last = args.at(-1);
  if (last && REWRITES.test(`${name} ${invocation.line}`)) invocation.worksIn(last);
  for (const start of starts) invocation.start(args.slice(start));
  if (looksUp || READS_SOURCE.test(name) || STAYS_LOCAL.test(`${name} ${args[0]?.text ?? ""}`)) invocation.runs();
  else {
    // What looks like a command may be its own subcommand, as in `acme volume rm data`.
    const [start = args.length] = starts;
    const isLed = LEADS_TO_COMMAND.has(args[start - 1]?.text ?? "");
    describeWords(invocation, { name, args: args.slice(0, isLed ? start : start + 1), isInstalled, title: name });
  }
  const contacts = starts.length === 0 && !looksUp && contactAddresses(invocation);
  for (const arg of args) {
    const commands = arg.text.split(/(?:&&|[;|]) */).map((command) => command.split(" ", 2));
    if (commands.some(([first = "", second]) => second && STARTS_COMMAND.has(first))) invocation.startCode(arg.text);
    else if (/^[^-\s]\S*$/.test(arg.text) && /[./]/.test(arg.text)) handFile(invocation, arg, contacts);
  }
}

function handFile(invocation: Invocation, file: ShellValue, contacts: boolean): void {
  const { path, secret } = invocation.look(file);
  if (path !== undefined) invocation.shell.inputs.push(path);
  if (!secret) return;
  invocation.read(file);
  if (contacts) invocation.does("expose", "reads a file of secrets and can send it");
}
