import { forgeAddressOf } from "@/lib/base/forge";
import type { Facts } from "@/lib/schema/action";
import { LABEL, objectsOf, type Thing } from "@/lib/schema/effect";
import { checkoutOf, isWorking, switchOf } from "./branches";
import type { Predicted } from "./predicted";

// What stays within the project's own repository at its forge: its working branches, pull requests, issues and comments.

type Project = NonNullable<Facts["project"]>;
/** The call that an effect is part of. `root` is the workspace. */
type ForgeCall = { effects: readonly Predicted[]; facts: Facts; root: string | null };

const DISCUSSES =
  /^(?:gh (?:pr|issue)|glab (?:mr|issue)) (?:create|new|edit|update|comment|note|review|ready|close|reopen)$/;
/** After any of these, a name such as `origin` may mean another repository. */
const REDIRECTS = /^(?:git (?:remote|config|clone|init)|(?:gh|glab) (?:repo|config|auth|alias))\b/;
const REDIRECTING_VARIABLE = /^(?:GH|GITHUB|GITLAB|GLAB|GL|GIT|SSH|XDG|HOME|PATH|\w*PROXY)(?:_\w*)?=/;
const HARMLESS_VARIABLE = /^\w+_(?:PAGER|EDITOR|TERMINAL_PROMPT|PROMPT_DISABLED)=/;
/** They approve, merge, delete, or bring in someone's own repository or server. */
const GOES_FURTHER = /^--(?:approve|hostname|auto-merge|remove-source-branch|target-project|delete\S*|push)$/;
const REPOSITORY_OPTION = /^(?:--repo|-R)$/;
const DISCUSSION_PATH =
  /^(?:pulls|issues)(?:\/\d+)?(?:\/(?:comments|reviews)(?:\/\d+)?)?(?:\/(?:replies|reactions|labels|assignees|requested_reviewers))?$/;
const OWN_PLACEHOLDER = /^(?:\{owner\}\/\{repo\}|:owner\/:repo)$/;
/** It carries no text, so it matters little that a thread's id does not show its repository. */
const RESOLVES_THREADS =
  /^query= ?mutation\b[^{]*\{ ?(?:(?:\w+ ?: ?)?(?:un)?resolveReviewThread ?\([^()]*\) ?\{[\w ]*(?:\{[\w ]*\}[\w ]*)?\}[ ,]*)+\} ?$/;
const MAX_QUERY_CHARS = 4000;

/**
 * Whether an effect that its table puts outside is on the project after all.
 *
 * @example
 * // On the branch fix-login, with `origin` as it was when the run began:
 * isAtOwnForge(pushOf("origin", "fix-login"), call); // true
 * isAtOwnForge(pushOf("origin", "main"), call); // false
 */
export function isAtOwnForge(effect: Predicted, given: ForgeCall): boolean {
  const call = withNewWorktrees(given);
  const { operation, kind, reach, undo, forced, on } = effect;
  const { project } = call.facts;
  if (!project || reach !== "outside" || (kind !== "write" && kind !== "send") || undo === "no" || forced) return false;
  const isRedirected =
    on.some(
      ({ label, key }) => label === LABEL.option && REDIRECTING_VARIABLE.test(key) && !HARMLESS_VARIABLE.test(key),
    ) || call.effects.some((other) => other.kind !== "read" && REDIRECTS.test(other.operation));
  if (isRedirected || checkoutOf(effect, call) === undefined) return false;
  if (operation === "git push") return isWorkingPush(effect, call, project);

  // What it posts may be read from a file, and only the project's own are meant for its forge.
  const takesFromElsewhere = call.effects.some(({ place }) => place && place !== "workspace" && place !== "scratch");
  if (takesFromElsewhere || !Object.hasOwn(project.remotes, "origin") || project.added) return false;
  if (on.some(({ label, key }) => GOES_FURTHER.test(label === LABEL.option ? key : label))) return false;
  if (operation.startsWith("gh api")) return kind === "write" && isOwnRequest(effect, project);
  return DISCUSSES.test(operation) && objectsOf(effect).every((thing) => isOwnThing(thing, project));
}

/** The facts are older than a worktree that the call itself adds. */
function withNewWorktrees(call: ForgeCall): ForgeCall {
  const { effects, facts, root } = call;
  if (!facts.project) return call;
  const added = effects.flatMap((effect) => {
    const { folder, branch = "" } = switchOf(effect, root) ?? {};
    return folder !== undefined && checkoutOf(effect, call) !== undefined ? [[folder, branch] as const] : [];
  });
  const checkouts = { ...Object.fromEntries(added), ...facts.project.checkouts };
  return { ...call, facts: { ...facts, project: { ...facts.project, checkouts } } };
}

/** `repository` is `OWNER/NAME`, `HOST/OWNER/NAME` or an address. */
function isOwn(repository: string, { remotes }: Project): boolean {
  const wanted = forgeAddressOf(repository) ?? repository.toLowerCase();
  return Object.values(remotes).some((address) => address === wanted || address.replace(/^[^/]*\//, "") === wanted);
}

function isOwnThing({ label, key }: Thing, project: Project): boolean {
  if (REPOSITORY_OPTION.test(label)) return isOwn(key, project);
  if (!label.startsWith("name")) return true;
  // A pull request is named by its number, its branch or its address, and an issue also as `OWNER/NAME#NUMBER`.
  const [, repository] = /^(.+?)(?:(?:\/-)?\/(?:pull|issues|merge_requests)\/|[#!])\d+/.exec(key) ?? [];
  return repository === undefined ? /^[#!]?[\w./-]+$/.test(key) : isOwn(repository, project);
}

function isOwnRequest({ operation, on, uncut = [] }: Predicted, project: Project): boolean {
  const fields = on.filter(({ label }) => /^--(?:raw-)?field$/.test(label)).map(({ key }) => key);
  if (operation.endsWith("graphql")) {
    const queries = uncut.filter((word) => word.includes("query="));
    return (
      queries.length > 0 &&
      queries.every((one) => one.length < MAX_QUERY_CHARS && RESOLVES_THREADS.test(one.replace(/\s+/g, " ")))
    );
  }
  const endpoint = on.find(({ label }) => label === "endpoint")?.key ?? "";
  const [, repository = "", path = ""] = /^\/?repos\/([^/]+\/[^/]+)\/(.*)$/s.exec(endpoint) ?? [];
  const mayApprove =
    path.includes("reviews") &&
    (on.some(({ label }) => label === "--input") ||
      fields.some((one) => /^event=(?!COMMENT$|REQUEST_CHANGES$)/.test(one)));
  return DISCUSSION_PATH.test(path) && !mayApprove && (OWN_PLACEHOLDER.test(repository) || isOwn(repository, project));
}

/** A plain push, to a remote of the project, of branches that are checked out in it. */
function isWorkingPush(push: Predicted, call: ForgeCall, project: Project): boolean {
  const switches = call.effects.flatMap((effect) => switchOf(effect) ?? []);
  // Unless the push waits for a switch to succeed, it may run on the branch that was there.
  const first = push.switched ? [] : [checkoutOf(push, call) ?? ""];
  const heads = [...first, ...switches.flatMap(({ branch, folder }) => (folder ? [] : branch))];
  const known = [...Object.values(project.checkouts), ...switches.map(({ branch }) => branch)];
  const isOurs = (branch: string): boolean => branch !== "" && isWorking(branch) && !project.shared?.includes(branch);
  return push.on.every(({ label, key }) => {
    if (label === "remote") return Object.hasOwn(project.remotes, key);
    if (label === "branch")
      return key === "HEAD" ? heads.length > 0 && heads.every(isOurs) : known.includes(key) && isOurs(key);
    return label === LABEL.folder || (label === LABEL.option && !key.startsWith("-"));
  });
}
