import { baseName } from "@/lib/base/path";
import type { Outcome } from "@/lib/policy/program-schema";
import type { Thing } from "@/lib/schema/effect";
import { LABEL } from "@/lib/schema/labels";
import { thingOf } from "../effects/predicted";
import type { Invocation } from "../shell/invocation";
import { CURRENT_BRANCH, EMPTY, isKnown, joined, textsOf, UNKNOWN, type ShellValue } from "../shell/value";
import type { CommandLine } from "./command-line";
import { isSet, mayBeSet, operandsOf, optionsNamed, valuesOf } from "./conditions";
import type { Addition, Extension } from "./described";
import { runCode } from "./interpreters";
import { table } from "./program";
import { applyDiff } from "./text";
import { describeByWords } from "./unlisted";

// What programs/git.yaml cannot say: which paths git changes, where it pushes, and what its settings do.

/** These change the repository that they are run in. */
const CHANGES = /^(?:commit|merge|rebase|reset|cherry-pick|revert|pull|stash|switch|checkout|am|clean)$/;

/** Without local facts, a word could be a file or a folder unless it begins as the names of branches do. */
const BRANCH =
  /^(?:main|master|trunk|dev|develop|staging|production|release|stable|next|feat|feature|fix|bugfix|hotfix|chore|topic|origin|upstream|refs|[a-f]{7,})(?:\/|$)/;
const PATH_LIKE = /^[a-z_]+(?:\/[a-z_]+)*$|\.[A-Za-z]\w*$/;

function revert(invocation: Invocation, line: CommandLine, paths: readonly ShellValue[]): void {
  const operation = `git ${line.words.join(" ")}`;
  for (const path of paths) {
    const { folder, outside } = invocation.look(path);
    const isFile = folder === undefined ? /[^./]\.\w+$|(?:^|\/)(?:\.\w+|[A-Z]\w*file)$/.test(path.text) : !folder;
    const on = [thingOf(LABEL.file, invocation.resolve(path) ?? path.text, "path")];
    if (isFile && isKnown(path) && !/[*?[:]/.test(path.text)) {
      invocation.change("edit", path, { discards: true, folder: false });
    } else {
      const reach = outside ? "machine" : "project";
      invocation.does("destroy", "discards the uncommitted changes of a whole folder", {
        operation,
        on,
        reach,
        forced: true,
      });
    }
  }
}

function checkout(invocation: Invocation, line: CommandLine): void {
  const named = line.operands.filter(({ plain }) => plain).map(({ value }) => value);
  if (named.length > 0 || optionsNamed(line, "-b -B --orphan").length > 0) return revert(invocation, line, named);
  const [first, ...rest] = operandsOf(line);
  if (!first) return;
  // The first operand is a branch unless it is plainly a path.
  const { exists, folder } = invocation.look(first);
  const isPath =
    /^\.|\/$|[*?:]/.test(first.text) ||
    !isKnown(first) ||
    optionsNamed(line, "--ours --theirs").length > 0 ||
    (exists ?? folder ?? (PATH_LIKE.test(first.text) && !BRANCH.test(first.text)));
  revert(invocation, line, isPath ? [first, ...rest] : rest);
}

const isAddress = ({ text }: ShellValue): boolean => /:\/\/|^[\w.-]+@[\w.-]+:|^[\w-]+(?:\.[\w-]+)+:/.test(text);

function reach(invocation: Invocation, remote: ShellValue | undefined, sends = false, isPlain = false): void {
  if (remote?.text.startsWith("ext::")) invocation.cannotRead("runs a program in place of a remote");
  else if (remote && isAddress(remote))
    invocation.contact(remote, sends, undefined, undefined, isPlain ? "bare" : undefined);
}

/** Options of which a server learns nothing, or only how much is wanted. */
const QUIET =
  /^(?:-[qvbnCht]|--(?:quiet|verbose|progress|depth|branch|(?:no-)?single-branch|(?:no-)?tags|heads|refs|symref|no-checkout|bare|sparse|ff-only|rebase))$/;

function asksPlainly({ options }: CommandLine): boolean {
  return options.every(({ name, value }) => QUIET.test(name) || (name === "--filter" && value?.text === "blob:none"));
}

function fetchFrom(invocation: Invocation, line: CommandLine): void {
  const operands = operandsOf(line);
  // The server is told which references are fetched. `ls-remote` picks from its answer.
  const isUsual =
    line.words[0] === "ls-remote" || operands.slice(1).every(({ text }) => /^(?:HEAD|main|master)$/.test(text));
  for (const remote of operands) reach(invocation, remote, false, isUsual && asksPlainly(line));
}

/** Where a refspec writes. A bare name could be either, and is taken for a tag if it looks like a version. */
function destinationOf(refspec: string): Thing {
  const [source = "", target] = refspec.replace(/^\+/, "").replaceAll(CURRENT_BRANCH, "HEAD").split(":");
  // After a colon, `HEAD` is the remote's own.
  if (target === "HEAD" && !refspec.endsWith(CURRENT_BRANCH)) return thingOf("branch", "the remote's HEAD");
  const name = target ?? source.replace(/^@$/, "HEAD");
  if (name === "" || name.includes("*")) return thingOf("branches", "--all");
  if (/^refs\/tags\/|^v?\d+\.\d+(?:\.\d+\S*)?$/.test(name)) return thingOf("tag", name.replace(/^refs\/tags\//, ""));
  return thingOf("branch", name.replace(/^(?:refs\/)?heads\//, ""));
}

function push(invocation: Invocation, line: CommandLine): Addition {
  const [remote = valuesOf(line, "--repo").at(-1) ?? { text: "origin" }, ...refspecs] = operandsOf(line);
  const texts = textsOf(refspecs);
  const refs = texts.flatMap((text, at) => {
    if (text === "tag" && at + 1 < texts.length) return [];
    return [texts[at - 1] === "tag" ? thingOf("tag", text) : destinationOf(text)];
  });
  const options = line.options.flatMap(({ name, role, value }): Thing[] => {
    if (role === "harmless" || role === "chdir" || name === "--repo") return [];
    if (name === "--branches" || name === "--mirror") return [thingOf("branches", name.replace("--branches", "--all"))];
    if (name === "--tags" || name === "--follow-tags") return [thingOf("tag", name)];
    return [thingOf(LABEL.option, value ? `${name}=${value.text}` : name)];
  });
  const isImplied = refs.length === 0 && optionsNamed(line, "--all --mirror --tags").length === 0;
  const on = [thingOf("remote", remote.text), ...(isImplied ? [thingOf("branch", "HEAD")] : refs), ...options];
  reach(invocation, remote, true);
  const isClear = [remote, ...refspecs].every(isKnown);
  return { on, outcomes: isClear ? [] : [{ kind: "unknown", says: "pushes what is not known until it runs" }] };
}

/** Settings whose value git runs as a program, or that lead to such settings. */
const RUNS =
  /^(?:alias\.|credential\.|filter\.|include|core\.(?:hookspath|fsmonitor|sshcommand|askpass|gitproxy)$|diff\.external$|init\.templatedir$|protocol\.(?:ext\.)?allow$)|\.(?:textconv|command|cmd|driver|program|uploadpack|receivepack|packobjectshook)$/i;
/** Settings that people commonly point at a program of their choice. */
const SHOWS = /^(?:core\.(?:pager|editor)$|sequence\.editor$|pager\.)/i;
const REDIRECTS =
  /^(?:remote\.(?:.*\.(?:url|pushurl|push|mirror)|pushdefault)|url\..*|http\.(?:.*\.)?proxy|branch\..*\.pushremote)$/i;

/** A setting that holds for one command. */
function setFor(invocation: Invocation, setting: ShellValue): void {
  const [key = ""] = setting.text.split("=", 1);
  if (SHOWS.test(key)) runCode(invocation, { ...setting, text: setting.text.slice(key.length + 1) });
  else if (!isKnown({ text: key }) || RUNS.test(key)) invocation.cannotRead("may run any program");
  else if (REDIRECTS.test(key)) invocation.cannotRead("changes where git sends or fetches");
}

function outcomeOfSetting(key: ShellValue, { text }: ShellValue, isShared: boolean): Outcome | undefined {
  if (!isKnown(key)) return { kind: "unknown", says: "changes a setting that is not known until it runs" };
  // Projects that keep their hooks under version control ask for this.
  if (/^core\.hookspath$/i.test(key.text) && /^\.?[\w-]+(?:\/[\w-]+)*$/.test(text) && !isShared)
    return { kind: "elevate", reach: "machine", says: "makes git run the hooks in a folder of the project" };
  if (/^alias\./i.test(key.text) && /^[a-z]/.test(text))
    return { kind: "unknown", says: "gives a command another name" };
  if (RUNS.test(key.text))
    return { kind: "persist", reach: "machine", says: "makes git run a program later, outside the gate" };
  if (REDIRECTS.test(key.text)) return { kind: "write", reach: "machine", says: "changes where the project is sent" };
  return undefined;
}

function config(invocation: Invocation, line: CommandLine): Addition {
  const operands = operandsOf(line);
  const verb = /^(?:get|list|set|unset|edit|\w+-section)$/.exec(operands[0]?.text ?? "")?.[0];
  const [key, value] = operands.slice(verb ? 1 : 0);
  const isAsked = verb === "get" || verb === "list" || isSet(line, "--get --get-all --get-regexp --get-urlmatch");
  const changes = verb ?? value ?? mayBeSet(line, "--unset --unset-all --remove-section -e --edit");
  const isSection = verb?.endsWith("-section") ?? mayBeSet(line, "--remove-section --rename-section");
  if (isAsked || !changes) return {};
  const isShared = optionsNamed(line, "--global --system").length > 0;
  for (const file of valuesOf(line, "--file")) invocation.edit(file);
  if (key && value && SHOWS.test(key.text)) runCode(invocation, value);
  const usual: Outcome = isShared
    ? { kind: "write", reach: "machine", says: "changes git's settings for every project" }
    : { kind: "local" };
  if (!key) return { outcomes: [usual] };
  if (value && !isSection) return { outcomes: [outcomeOfSetting(key, value, isShared) ?? usual] };
  // A section takes all its settings along, and under a new name they may mean anything.
  const isPlain = ({ text }: ShellValue): boolean => /^(?:branch\.|submodule\.|user$)/.test(text);
  const matters = isSection ? ![key, value ?? key].every(isPlain) : !isKnown(key) || REDIRECTS.test(key.text);
  const says = "may change where the project is sent, or what git runs";
  const ofValue = value && outcomeOfSetting(key, value, isShared);
  return { outcomes: [ofValue ?? (matters ? { kind: "write", reach: "machine", says } : usual)] };
}

function apply(invocation: Invocation, line: CommandLine): Addition {
  if (isSet(line, "--check --stat --numstat --summary") && !mayBeSet(line, "--apply")) return {};
  const files = line.operands.length > 0 ? operandsOf(line) : [{ text: "-" }];
  const patches = files.map((file) => invocation.read(file));
  for (const patch of patches) applyDiff(invocation, patch);
  // A patch in a file can be applied again. One from a pipe is gone.
  const isPiped = files.some((file) => !isKnown(file) || /^(?:-$|\/dev\/)/.test(file.text)) && !patches.every(isKnown);
  if (!isPiped || !mayBeSet(line, "--reverse") || isSet(line, "--cached")) return {};
  return { outcomes: [{ kind: "destroy", forced: true, says: "discards the changes that it is handed" }] };
}

function clone(invocation: Invocation, line: CommandLine): void {
  const operands = operandsOf(line);
  const at = Math.max(0, operands.findIndex(isAddress));
  const [url = UNKNOWN, folder] = operands.slice(at);
  const remote = isAddress(url) || !isKnown(url);
  if (isKnown(url)) reach(invocation, url, false, asksPlainly(line));
  else invocation.contact(url);
  const content = { text: "", remote };
  invocation.change("mkdir", folder ?? { text: baseName(url.text).replace(/\.git$/, "") }, { folder: true, content });
}

const SUBCOMMANDS = table<Extension>({
  checkout,
  push,
  config,
  apply,
  clone,
  "add stage": (invocation, line): Addition => {
    for (const path of mayBeSet(line, "-f --force") ? operandsOf(line) : [])
      if (invocation.written(path) !== undefined) invocation.change("read", path, { tracks: true });
    const root = { text: invocation.shell.disk.root ?? "." };
    const named = operandsOf(line).map((path) => (path.text.startsWith(":") ? root : path));
    const all = named.length === 0 && mayBeSet(line, "-A --all") ? [root, { text: "." }] : named;
    if (!isSet(line, "-n --dry-run -u --update"))
      for (const path of all) invocation.takesIn(path, mayBeSet(line, "-f --force") ? undefined : "ignored");
    const says = "puts a file of secrets under version control";
    return {
      outcomes: operandsOf(line).some((path) => invocation.look(path).secret) ? [{ kind: "expose", says }] : [],
    };
  },
  restore(invocation, line) {
    if (!isSet(line, "--staged") || mayBeSet(line, "--worktree")) revert(invocation, line, operandsOf(line));
  },
  rm(invocation, line) {
    if (isSet(line, "--cached --dry-run")) return;
    // Unless it is forced, git removes only what is as it was committed.
    const details = {
      folder: mayBeSet(line, "-r") ? undefined : false,
      itself: true,
      committed: !mayBeSet(line, "--force"),
    };
    for (const path of operandsOf(line)) invocation.change("delete", path, details);
  },
  "ls-files": ({ args }): Addition | undefined => {
    const has = (pattern: RegExp): boolean => args.some(({ text }) => pattern.test(text));
    const listsIgnored = has(/^-[a-z]*o|^--others$/) && (has(/^-[a-z]*i|^--ignored$/) || !has(/^--exclude-standard$/));
    return listsIgnored ? { printed: { text: "./**/*", glob: true } } : undefined;
  },
  stash(invocation, line) {
    if (mayBeSet(line, "-a --all")) invocation.takesIn({ text: invocation.shell.disk.root ?? "." });
  },
  grep(invocation, line) {
    if (!mayBeSet(line, "--no-index --no-exclude-standard")) return;
    for (const path of [{ text: "." }, ...operandsOf(line).slice(1)]) invocation.takesIn(path);
  },
  diff(invocation, line) {
    if (mayBeSet(line, "--no-index")) for (const path of operandsOf(line)) invocation.takesIn(path);
    const files = line.operands.filter(({ plain, value }) => plain || /\w\.[A-Za-z]\w*$/.test(value.text));
    if (!mayBeSet(line, "--stat --name-only --name-status --quiet"))
      for (const { value } of files) if (!value.glob) invocation.read(value);
  },
  mv: (invocation, line) => void invocation.invoke([{ text: "mv" }, { text: "--" }, ...operandsOf(line)]),
  "fetch pull ls-remote": fetchFrom,
  "submodule subtree": (invocation, line) => {
    operandsOf(line).forEach((remote) => reach(invocation, remote, line.words[1] === "push"));
    if (line.rest.length > 0)
      invocation.shell.subshell(() => runCode(invocation, joined(line.rest, " ")), { cwd: null });
  },
  init(invocation, line) {
    const folder = operandsOf(line).at(-1);
    if (folder) invocation.change("mkdir", folder, { folder: true });
    else invocation.worksIn({ text: "." });
  },
  worktree(invocation, line) {
    const [folder] = operandsOf(line);
    if (line.words[1] !== "add" || !folder) return;
    invocation.change("mkdir", folder, { folder: true, worktree: !invocation.look({ text: "." }).outside });
  },
});

/** In a folder that the run made in scratch space, branches and stashes are the run's own too. */
function isInOwnRepository(invocation: Invocation, line: CommandLine): boolean {
  const { own, scratch } = invocation.look({ text: "." });
  const isRedirected =
    line.options.some(({ name }) => name === "--git-dir") ||
    [...invocation.shell.scope.variables.keys()].some((name) => /^GIT_(?:DIR|COMMON_DIR|WORK_TREE)$/.test(name));
  return own === true && scratch === true && !isRedirected && !invocation.line.includes("--work-tree");
}

export function git(invocation: Invocation, line: CommandLine): Addition | undefined {
  const [subcommand] = line.words;
  // An alias, or a program that extends git.
  if (subcommand === undefined && line.operands.length > 0) describeByWords(invocation);
  const isSetting = ({ leading, name }: CommandLine["options"][number]): boolean =>
    leading ? name === "-c" || name === "--config-env" : subcommand === "clone" && name === "--config";
  for (const { name, value = UNKNOWN } of line.options.filter(isSetting))
    setFor(invocation, name === "--config-env" ? { text: value.text.replace(/=.*/s, `=${UNKNOWN.text}`) } : value);
  if (line.options.some(({ name, value }) => name === "--exec-path" && value))
    invocation.cannotRead("may run any program");
  if (CHANGES.test(subcommand ?? "") && line.command.kind !== "read" && !isSet(line, line.command.unless)) {
    // With `-C`, the folder may be another repository inside the workspace.
    if (line.options.some(({ role }) => role === "chdir")) invocation.change("edit", { text: "." }, { content: EMPTY });
    else invocation.worksIn({ text: "." });
  }
  const added = SUBCOMMANDS.get(subcommand ?? "")?.(invocation, line) as Addition | undefined;
  return isInOwnRepository(invocation, line) ? { ...added, reach: "run" } : added;
}
