import { realpathSync } from "node:fs";
import { messageOf } from "@/lib/base/errors";
import { foldersAbove, isWithin } from "@/lib/base/path";
import { count } from "@/lib/base/text";
import { repositoryOf } from "@/server/gateway/repository";
import { isWhole, onlyMatch } from "../case-id";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { copiesFolder, watchNames } from "../copies/folder";
import { History, type Revision } from "../copies/history";
import { settleAfterTurn, settleLate } from "../copies/late";
import { howOf } from "../copies/report";
import { sendUnsent } from "../copies/send";
import { CopyStore } from "../copies/store";
import { planUndo, undo } from "../copies/undo";
import { readWatch } from "../copies/watch";
import { inline, show, warn } from "../output";
import { confirm } from "../questions";
import { describeHistory, describePlan, nameOf } from "../text/undo";

type Options = { run?: string; list?: boolean; yes?: boolean };

const SETTLE_MS = 120_000;

export async function run({ args: [given], options }: CommandInput<Options>): Promise<Outcome> {
  if (given !== undefined && options.run !== undefined) throw new UsageError("Name a case or a run, not both.");
  const store = new CopyStore(copiesFolder());
  const id = given && wholeId(store, given);
  const here = realpathSync.native(process.cwd());
  const folders = [here, ...foldersAbove(here)];
  const isNamed = id !== undefined || options.run !== undefined;
  const isChosen = (step: Pick<Revision, "id" | "run">): boolean =>
    id === undefined ? options.run === undefined || step.run === options.run : step.id === id;

  // A call that is still running, or whose result never came, has changed files all the same.
  const open = watchNames(store.folder).filter((name) => {
    const watch = readWatch(store, name);
    return watch && (folders.includes(watch.workspace) || (isNamed && isChosen(watch)));
  });
  const settleAll = async (deadline: number): Promise<void> => {
    const named = open.filter((name) => id !== undefined && !options.list && readWatch(store, name)?.id === id);
    for (const name of named) await settleAfterTurn(store, name, deadline);
    await settleLate(store, open, deadline);
  };
  await settleAll(Date.now() + SETTLE_MS).catch((error: unknown) => {
    warn(`What a call that has not ended changed could not be worked out: ${messageOf(error)}`);
  });

  // A run that began in one worktree may have worked in another.
  const root = repositoryOf(here);
  const isHere = ({ workspace, changes }: Revision): boolean =>
    isNamed || folders.includes(workspace) || changes.some(({ path }) => isWithin(path, root ?? here));
  const newestFirst = (revisions: Revision[]): Revision[] =>
    revisions.sort((one, other) => other.started - one.started);
  const found = newestFirst(History.all(store).flatMap((history) => [...history.revisions(isChosen)].filter(isHere)));
  if (options.list) {
    const jobs = open.flatMap((name) => readWatch(store, name) ?? []).filter((one) => one.outlasts && isChosen(one));
    const json = { changes: found.map(summaryOf), jobs: jobs.map(({ id, run, says }) => ({ id, run, says })) };
    return { json, text: describeHistory(found, jobs), note: await sendUnsent(store) };
  }
  const chosen = isNamed ? found : found.slice(0, 1);
  if (chosen.length === 0) throw new Error(nothingFound(id ?? options.run, here, store));
  return undoAll(store, chosen, options);
}

/** Among the changes that this machine knows of, since undo needs no server. */
function wholeId(store: CopyStore, given: string): string {
  if (isWhole(given)) return given;
  const ended = History.all(store).flatMap((history) => history.list());
  const open = watchNames(store.folder).flatMap((name) => readWatch(store, name) ?? []);
  return (
    onlyMatch(
      [...ended, ...open].map(({ id }) => id),
      given,
    ) ?? given
  );
}

async function undoAll(
  store: CopyStore,
  chosen: Revision[],
  options: CommandInput<Options>["options"],
): Promise<Outcome> {
  const plan = await planUndo(store, chosen);
  const { obstacles } = plan;
  const reversals = [...plan.inGit.map((step) => ({ ...step, isEditedSince: false })), ...plan.reversals];
  const workspace = chosen[0]?.workspace ?? "";
  show(await describePlan(store, plan), options.json);
  if (reversals.length > 0 && !options.yes) {
    await confirm(`Put back ${count(reversals.length, "file")}?`, "Nothing was changed.", "--yes goes ahead");
  }
  const {
    revision,
    failures = new Map<string, string>(),
    notes = [],
  } = reversals.length > 0 ? await undo(store, plan) : {};
  const left = [...obstacles, ...failures].map(([path, why]) => ({ path: path.toWellFormed(), why }));
  const done = reversals.filter(({ path }) => !failures.has(path));
  const overwritten = done.filter(({ isEditedSince }) => isEditedSince).map(({ path }) => path.toWellFormed());
  const lines = [
    ...left.map(({ path, why }) => `Not put back: ${inline(nameOf(path, workspace))}, since ${inline(why)}.`),
    done.length > 0 ? `Put back ${count(done.length, "file")}.` : "Nothing was changed.",
    ...notes.map(inline),
    ...(overwritten.length > 0
      ? [`That overwrote later edits to ${count(overwritten.length, "file")}. A copy is kept.`]
      : []),
    ...(revision?.changes.some(({ git }) => !git || git.type === "staged")
      ? [`To take this back: countersign undo ${revision.id}`]
      : []),
  ];
  return {
    json: { id: revision?.id ?? null, restored: done.map(({ path }) => path.toWellFormed()), overwritten, left },
    text: lines.join("\n"),
    note: await sendUnsent(store),
    failed: left.length > 0,
  };
}

function summaryOf({ id, run, says, started, changes }: Revision): object {
  const files = changes.map((change) => ({ path: change.path.toWellFormed(), how: howOf(change), loss: change.loss }));
  return { id, run: run || null, time: new Date(started).toISOString(), says, files };
}

function nothingFound(id: string | undefined, here: string, { folder }: CopyStore): string {
  const what =
    id === undefined
      ? `No change by an agent is known in ${here}. Run this in the folder where the agent worked.`
      : `No change by ${id} is known on this machine. It changed no file, ran elsewhere, or its copies have expired.`;
  return `${what} Copies are looked for in ${folder}.`;
}
