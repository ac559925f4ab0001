import type { FileEffect } from "@/lib/constitution/pack-schema";
import type { Facts, FileFact } from "@/lib/core/action";
import { sha256 } from "@/lib/encoding/hash";
import { isJsonObject, own, type Json, type JsonObject } from "@/lib/encoding/json";
import { findMarkers } from "@/lib/scan/redact";
import { downloadsOf, madeBy, type RunRecord } from "@/lib/state/records";
import type { StateReader } from "@/lib/state/state";
import type { FileChange } from "./change";
import { fragmentOf, throughLinks } from "./followed";
import { declaredIn } from "./manifests";
import { isPresumedNew } from "./novelty";
import { climbs, isAbsolute, isTemporary, isWithin, resolvePath } from "./path";

const MAX_PATHS = 1000;
const MAX_EDITS_SHOWN = 100;

/** `follows`: the tool's pack has a shell. */
export type Scene = { state: StateReader; run: RunRecord; args: JsonObject; facts: Facts; follows?: boolean };
type Found = Omit<FileChange, "op">;

/** What a tool's `files` would do. Throws when an argument is not what the pack says it is. */
export function fileChanges(effects: readonly FileEffect[], scene: Scene): FileChange[] {
  const changes = declaredChanges(effects, scene);
  if (!scene.follows) return changes;
  const { state, run, args } = scene;
  const newTexts = effects.flatMap(({ text, edits }) =>
    text ? [own(args, text)] : [own(args, edits ?? "")].flat().map((edit) => replacementIn(edit).newText),
  );
  const fragment = fragmentOf(newTexts.filter((text) => typeof text === "string").join("\n"));
  const replaced = effects.map(({ replaces }) => own(args, replaces ?? "")).find((text) => typeof text === "string");
  return changes.map((change) => {
    const added = change.op === "edit" && change.after === undefined ? fragment : undefined;
    const isNew = change.op === "write" && change.existed === null && isPresumedNew(state, run, change.path, true);
    return {
      ...change,
      followed: true,
      own: change.own || isNew,
      added,
      declares: declaredIn({ ...change, added }, replaced),
    };
  });
}

/** Tools spell the two halves of an edit in two ways. */
function replacementIn(edit: Json | undefined): { oldText?: Json; newText?: Json } {
  const fields = isJsonObject(edit) ? edit : {};
  return { oldText: fields.oldText ?? fields.old_string, newText: fields.newText ?? fields.new_string };
}

function declaredChanges(effects: readonly FileEffect[], scene: Scene): FileChange[] {
  const { args } = scene;
  return effects.flatMap((effect) =>
    pathsIn(args, effect.arg, (effect.text ?? effect.edits ?? effect.to) ? 1 : MAX_PATHS).flatMap(
      (spelling): FileChange[] => {
        const { before, ...file } = find(spelling, effect.op !== "read", scene);
        switch (effect.op) {
          case "read":
          case "run":
          case "mkdir":
            return [{ ...file, op: effect.op }];
          case "delete":
            return [{ ...file, op: "delete", before }];
          case "write":
            return [
              {
                ...file,
                op: "write",
                remote: effect.remote,
                before,
                after: effect.text ? textIn(args, effect.text) : undefined,
              },
            ];
          case "edit":
            return [{ ...file, op: "edit", before, after: edited(before, editsIn(effect, args)) }];
          case "move": {
            const destination = find(pathsIn(args, effect.to ?? "", 1).join(""), true, scene);
            return [
              { ...file, op: "move", to: destination.path },
              { ...destination, op: "write", from: file.path, remote: file.remote, after: before },
            ];
          }
        }
      },
    ),
  );
}

function editsIn({ edits, replaces, text }: FileEffect, args: JsonObject): Json | undefined {
  if (replaces === undefined) return own(args, edits ?? "");
  return [{ oldText: own(args, replaces) ?? null, newText: own(args, text ?? "") ?? null }];
}

function textIn(args: JsonObject, name: string): string {
  const value = own(args, name);
  if (typeof value !== "string") throw new Error(`the argument "${name}" must be text`);
  return value;
}

function pathsIn(args: JsonObject, name: string, most: number): string[] {
  const paths = [own(args, name)].flat();
  if (paths.length > 0 && paths.length <= most && paths.every(isPath)) return paths;
  throw new Error(`the argument "${name}" must be ${most === 1 ? "one path" : `from 1 to ${most} paths`}`);
}

const isPath = (path: unknown): path is string => typeof path === "string" && /^[^\0]{1,4096}$/.test(path);

export function find(spelling: string, changing: boolean, { state, run, facts, follows }: Scene): Found {
  if (findMarkers(spelling).length > 0) throw new Error("a path holds a credential, so where it leads is hidden");
  const fact = own(facts.files, spelling);
  const resolved = resolvePath(fact?.realPath ?? spelling, run.cwd);
  const path = follows ? throughLinks(state, run.id, resolved) : resolved;
  const place = placeOf(path, run);
  return {
    path,
    place: place === "workspace" && isForeign(fact, facts) ? "repository" : place,
    folder: fact?.type === "directory" || undefined,
    remote: downloadsOf(run.id).get(state, path),
    existed: fact?.exists ?? null,
    own: changing && isUntouched(madeBy(run.id).get(state, path), fact),
    before: fact?.text,
  };
}

/** Only a file can be shown to hold nothing but the run's work: anyone may have added to a folder. */
function isUntouched(made: { sha256: string | null } | undefined, fact: FileFact | undefined): boolean {
  if (!made || !fact) return made !== undefined;
  return made.sha256 === (fact.sha256 ?? (fact.text === undefined ? undefined : sha256(fact.text)));
}

/** A workspace that is no repository, such as a folder of them, has no others. */
function isForeign(fact: FileFact | undefined, { repositories = [] }: Facts): boolean {
  return fact?.repository !== undefined && repositories.length > 0 && !repositories.includes(fact.repository);
}

function placeOf(path: string, run: RunRecord): FileChange["place"] {
  if (run.cwd === null && !isAbsolute(path)) return climbs(path) ? "outside" : "workspace";
  if ([run.cwd, ...run.roots].some((root) => root !== null && isWithin(path, root))) return "workspace";
  // A gateway and an untrusted key were given their folders on purpose, and get no others.
  if (isTemporary(path) && run.via !== "gateway" && run.via !== "hosted" && !run.untrusted) return "scratch";
  return run.cwd === null && !run.untrusted ? "unknown" : "outside";
}

/** Tools differ on loose matches, repeats and line endings, so the result is claimed only where none can matter. */
function edited(text: string | undefined, edits: Json | undefined): string | undefined {
  if (!Array.isArray(edits) || edits.length > MAX_EDITS_SHOWN) return undefined;
  return edits.reduce<string | undefined>((current, edit) => {
    const { oldText, newText } = replacementIn(edit);
    if (current === undefined || typeof oldText !== "string" || typeof newText !== "string") return undefined;
    const parts = current.split(oldText);
    const exact = oldText !== "" && parts.length === 2 && !(current + newText).includes("\r");
    return exact ? parts.join(newText) : undefined;
  }, text);
}
