import { count } from "@/lib/base/text";
import type { Account, Push, Removal } from "@/lib/schema/account";
import type { Facts, FileFact } from "@/lib/schema/action";
import { isKnownThing, LABEL, type Effect, type Reach, type Undo } from "@/lib/schema/effect";

// A case in whole sentences, for someone who knows neither the agent nor the gate. For the pages and the terminal.

/** Such as `Ana’s agent “laptop” in shop`. */
export function describeAgent({
  owner,
  agentLabel,
  project,
}: {
  owner: { name: string };
  agentLabel: string;
  project: string | null;
}): string {
  return `${owner.name}’s agent “${agentLabel}”${project === null ? "" : ` in ${project}`}`;
}

const WHERE: Record<Reach, string> = {
  run: "that this run made",
  project: "in the project",
  machine: "on this machine, outside the project",
  outside: "beyond the project and this machine",
};

function deedOf({ kind, reach, bulk, on }: Effect): string {
  const what = `${bulk ? "many things at once" : "something"} ${WHERE[reach]}`;
  switch (kind) {
    case "read":
      return `Reads ${what}`;
    case "write":
      return `Changes ${what}`;
    case "destroy":
      return `Destroys ${what}`;
    case "send":
      return reach === "project" ? "Sends something to the project’s own repository" : "Sends something out";
    case "run":
      return on.some(({ label }) => label === LABEL.command)
        ? "Runs a command"
        : "Runs code that the gate has not read";
    case "expose":
      return "Exposes a secret";
    case "elevate":
      return "Raises its own privileges";
    case "persist":
      return "Sets up something that outlives the run";
    case "unknown":
      return "What this does is not known";
  }
}

const UNDO: Record<Undo, string> = {
  git: "Git can undo it.",
  copy: "A copy is kept, so it can be undone.",
  yes: "It can be taken back.",
  no: "It cannot be undone.",
  unknown: "Whether it can be undone is not known.",
};

/** The analysis weighs undo only where a rule needs it. For an edit, the caller's facts still say if a copy was kept. */
function undoOf({ undo, place, on }: Effect, { files = {} }: Facts): Undo {
  const isCopied = ([spelling, { realPath = spelling, copied, type }]: [string, FileFact]): boolean =>
    copied === true && type === "file" && realPath === on[0]?.key;
  return undo === "unknown" && place === "workspace" && Object.entries(files).some(isCopied) ? "copy" : undo;
}

/** `undo` is missing where nothing changes. */
export function effectInWords(effect: Effect, facts: Facts = {}): { deed: string; undo?: string } {
  const { kind, forced, unsaved } = effect;
  const deed = `${deedOf(effect)}${forced ? ", by force" : ""}.${unsaved ? " It holds work that is not committed." : ""}`;
  return kind === "read" || kind === "run" ? { deed } : { deed, undo: UNDO[undoOf(effect, facts)] };
}

export const isPush = ({ operation }: Effect): boolean => /^git push\b/.test(operation);

/** The part of an account that is about one effect. */
export function accountFor(
  effect: Effect,
  effects: readonly Effect[],
  { pushes = [], removals = [] }: Account = {},
): { pushes: Push[]; removals: Removal[] } {
  const keys = effect.on.filter(isKnownThing).map(({ key }) => key);
  const isOnlyPush = effects.filter(isPush).length === 1;
  return {
    pushes: isPush(effect) ? pushes.filter(({ branch }) => isOnlyPush || keys.includes(branch)) : [],
    removals: effect.place ? removals.filter(({ path }) => keys.includes(path)) : [],
  };
}

/** Whether the call makes commits of its own, which were not there to be listed. */
export const commitsFirst = (effects: readonly Effect[]): boolean =>
  effects.some(({ operation }) => /^git (?:commit|merge|rebase|pull|cherry-pick|revert|reset|am)\b/.test(operation));

export function describePush({ sends, isNew, remote, branch }: Push): string {
  return `Sends ${sends.count === 0 ? "no new commits" : count(sends.count, "commit")} to the ${isNew ? "new " : ""}branch ${branch} at ${remote}.`;
}

export function describeBehind({ behind, remote, branch }: Push, forced = false): string {
  const commits = count(behind.count, "commit");
  return forced
    ? `Drops ${commits} from ${branch} at ${remote}.`
    : `It lacks ${commits} of ${branch} at ${remote}, so git should refuse it.`;
}

export function describeRemoval({ count: files, more }: Removal): string {
  return files === 0 && !more
    ? "The folder holds no files."
    : `${more ? "More than " : ""}${count(files, "file")} would go.`;
}
