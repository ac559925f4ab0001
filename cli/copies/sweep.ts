import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COPY_MS } from "@/lib/base/limits";
import { DAY_MS, HOUR_MS } from "@/lib/base/time";
import { unlessMissing } from "@/server/gateway/links";
import { namesIn } from "./folder";
import { LATEST, placeOf, readState, type KeptFolder, type Latest } from "./git-folder";
import { History } from "./history";
import { OBJECTS, REPOSITORIES, WRITTEN, type CopyStore } from "./store";
import { statOf } from "./walk";

const MAX_STORE_BYTES = 2 * 1024 * 1024 * 1024;
/** Of what the repositories themselves no longer hold, or could not share. */
const MAX_REPOSITORY_BYTES = 4 * 1024 * 1024 * 1024;
const SWEEP_BYTES = 128 * 1024 * 1024;
/** A copy that is being made names its contents only once it is whole. */
const GRACE_MS = 5 * 60_000;
const SWEPT = "swept";

/** Once a day, and whenever much has been written. */
export function sweepIfDue(store: CopyStore): void {
  const written = unlessMissing(() => readFileSync(join(store.folder, WRITTEN), "utf8")) ?? "";
  const bytes = written.split("\n").reduce((sum, line) => sum + Number(line), 0);
  const swept = unlessMissing(() => statSync(join(store.folder, SWEPT)).mtimeMs) ?? 0;
  if (bytes > SWEEP_BYTES || Date.now() - swept > DAY_MS) sweep(store);
}

/** Drops what is too old, then the oldest changes until the rest fits, and then every content that nothing names. */
export function sweep(store: CopyStore, maxBytes = MAX_STORE_BYTES): void {
  const { folder } = store;
  writeFileSync(join(folder, SWEPT), "");
  store.remove(WRITTEN);
  const filesIn = (below: string): { name: string; age: number; size: number }[] =>
    namesIn(join(folder, below)).flatMap((one) => {
      const stats = unlessMissing(() => statSync(join(folder, below, one)));
      return stats ? [{ name: `${below}/${one}`, age: Date.now() - stats.mtimeMs, size: stats.size }] : [];
    });
  const objects = new Map(
    namesIn(join(folder, OBJECTS, "objects"))
      .flatMap((fan) => filesIn(`${OBJECTS}/objects/${fan}`))
      .map((file) => [file.name.split("/").slice(-2).join(""), file]),
  );
  for (const { name, age } of filesIn("drafts")) if (age > HOUR_MS) store.remove(name);

  const byAge = <T extends { age: number }>(files: T[]): T[] => files.sort((one, other) => one.age - other.age);
  const changes = History.all(store).flatMap((history) => history.list());
  // A call that is under way needs its copy whatever the size. Stamps only spare work, but must name nothing that goes.
  const underWay = filesIn("watched");
  const rest = byAge([...filesIn("stamps"), ...changes.map(({ name, ended }) => ({ name, age: Date.now() - ended }))]);
  const named = new Set<string>();
  const needed: Needed[] = [];
  let total = 0;
  for (const { name, age } of [...underWay, ...filesIn("unsent"), ...rest]) {
    const text = unlessMissing(() => readFileSync(join(folder, name), "utf8")) ?? "";
    const ids = new Set(text.match(/\b[\da-f]{40,64}\b/g)?.filter((id) => !named.has(id)));
    if (age <= COPY_MS) total += [...ids].reduce((sum, id) => sum + (objects.get(id)?.size ?? 0), text.length);
    if (age > COPY_MS || (total > maxBytes && !name.startsWith("watched/"))) store.remove(name);
    else {
      for (const id of ids) named.add(id);
      const isWhole = name.startsWith("watched/") ? age < DAY_MS : /"loss":true|"type":"repository"/.test(text);
      if (text.includes('"state":'))
        JSON.parse(text, (_, one: unknown) => (isKeptFolder(one) && needed.push({ ...one, isWhole }), one));
    }
  }
  for (const [id, { name, age }] of objects) if (!named.has(id) && age > GRACE_MS) store.remove(name);
  sweepRepositories(store, needed);
}

/** Without `isWhole`, its contents stay only while there is room, or every amend would hold on to a whole pack. */
type Needed = KeptFolder & { isWhole: boolean };

const isKeptFolder = (value: unknown): value is KeptFolder =>
  typeof (value as Partial<KeptFolder> | null)?.state === "string";

/** The states that a call or a loss needs stay whatever their size, since a lost repository has no other copy. */
function sweepRepositories(store: CopyStore, needed: Needed[]): void {
  const named = new Set<string>();
  const seen = new Set<string>();
  const namesOf = (kept: KeptFolder): string[] => {
    const place = placeOf(kept.folder);
    const { objects = [], others = {} } = readState(store, kept)?.contents ?? {};
    const names = [`states/${kept.state}`, ...objects, ...Object.values(others).flatMap(({ copy }) => copy ?? [])];
    return names.map((name) => `${place}/${name}`).filter((name) => !named.has(name));
  };
  for (const kept of needed) {
    named.add(`${placeOf(kept.folder)}/states/${kept.state}`);
    if (!kept.isWhole) continue;
    if (!seen.has(kept.state)) for (const name of namesOf(kept)) named.add(name);
    seen.add(kept.state);
  }
  const states = namesIn(join(store.folder, LATEST)).flatMap((name) => {
    const latest = store.read(`${LATEST}/${name}`) as Latest | undefined;
    return latest ? [{ ...latest, name }] : [];
  });
  let total = 0;
  for (const latest of states.sort((one, other) => other.time - one.time)) {
    const names = namesOf(latest);
    const sizes = names
      .map((name) => statOf(join(store.folder, name)))
      .map((stats) => (stats?.nlink === 1 ? stats.size : 0));
    const bytes = sizes.reduce((sum, size) => sum + size, 0);
    if (Date.now() - latest.time > COPY_MS || total + bytes > MAX_REPOSITORY_BYTES)
      store.remove(`${LATEST}/${latest.name}`);
    else {
      total += bytes;
      for (const name of names) named.add(name);
    }
  }
  const isBare = (below: string): boolean => {
    const entries = unlessMissing(() => readdirSync(join(store.folder, below), { withFileTypes: true })) ?? [];
    const left = entries.filter((entry) => {
      const name = `${below}/${entry.name}`;
      if (named.has(name)) return true;
      const isOld = Date.now() - (statOf(join(store.folder, name))?.ctimeMs ?? 0) > GRACE_MS;
      if ((entry.isDirectory() && !isBare(name)) || !isOld) return true;
      store.remove(name);
      return false;
    });
    return left.length === 0;
  };
  isBare(REPOSITORIES);
}
