import { isJsonObject, own, type Json, type JsonObject } from "@/lib/base/json";
import { MAX_PATHS } from "@/lib/base/limits";
import type { FileUse } from "@/lib/policy/pack-schema";
import type { FileChange } from "@/lib/schema/change";
import type { Replacement } from "../shell/disk";
import { fragmentOf } from "../shell/value";
import { locate, type CallContext, type Located } from "./locate";
import { pendingIn } from "./pending";
import { isPresumedNew } from "./novelty";
import { settingsAfter } from "./settings";
import { stakeOf, type Stake, type Taking } from "./stakes";

const MAX_EDITS_SHOWN = 100;

/** What a tool's `files` would do. Throws when an argument is not what the pack says it is. */
export function fileChanges(effects: readonly FileUse[], context: CallContext): FileChange[] {
  const changes = effects.flatMap((effect) => changesOf(effect, context));
  if (!context.follows) return changes;
  const { state, run, args } = context;
  const newTexts = effects.flatMap(({ text, edits }) =>
    text ? [own(args, text)] : [own(args, edits ?? "")].flat().map((edit) => replacementIn(edit).newText),
  );
  // A hook would have known the text around an edit, so in a replay that text is not taken for unreadable code.
  const fragment = fragmentOf(
    newTexts.filter((text) => typeof text === "string").join("\n"),
    context.facts.copies?.presumed !== undefined,
  );
  const replaced = effects.map(({ replaces }) => own(args, replaces ?? "")).find((text) => typeof text === "string");
  return changes.map((change) => {
    const added = change.op === "edit" && change.after === undefined ? fragment : undefined;
    const isNew = change.op === "write" && change.existed === null && isPresumedNew(state, run, change.path, true);
    return {
      ...change,
      followed: true,
      own: change.own || isNew,
      added,
      settings: settingsAfter(change, run, replacementsIn(effects, args)),
      ...pendingIn({ ...change, added }, replaced),
    };
  });
}

/** Tools spell the two halves of an edit in two ways. */
function replacementIn(edit: Json | undefined): { oldText?: Json; newText?: Json } {
  const fields = isJsonObject(edit) ? edit : {};
  return { oldText: fields.oldText ?? fields.old_string, newText: fields.newText ?? fields.new_string };
}

/** All that a call replaces, unless some of it is not given as old and new text. */
function replacementsIn(effects: readonly FileUse[], args: JsonObject): Replacement[] | undefined {
  const edits = effects.flatMap((effect) => editsIn(effect, args) ?? null).map(replacementIn);
  const isWhole = (edit: (typeof edits)[number]): edit is Replacement =>
    typeof edit.oldText === "string" && edit.oldText !== "" && typeof edit.newText === "string";
  return edits.every(isWhole) ? edits : undefined;
}

function changesOf(effect: FileUse, context: CallContext): FileChange[] {
  const max = (effect.text ?? effect.edits ?? effect.to) ? 1 : MAX_PATHS;
  return pathsIn(context.args, effect.arg, max).flatMap((spelling) => changesAt(spelling, effect, context));
}

function changesAt(spelling: string, effect: FileUse, context: CallContext): FileChange[] {
  const { args } = context;
  const { before, ...file } = locate(spelling, effect.op !== "read", context);
  const stake = (at: string, located: Located, how: Taking): Stake =>
    stakeOf(located, own(context.facts.files, at), how, context);
  switch (effect.op) {
    case "read":
      return [{ ...file, op: "read", seen: context.follows || undefined }];
    case "run":
    case "mkdir":
      return [{ ...file, op: effect.op }];
    case "delete":
      return [{ ...file, ...stake(spelling, file, "discard"), op: "delete", before }];
    case "write": {
      const after = effect.text ? textIn(args, effect.text) : undefined;
      return [{ ...file, ...stake(spelling, file, "replace"), op: "write", remote: effect.remote, before, after }];
    }
    case "edit":
      return [{ ...file, op: "edit", before, after: edited(before, editsIn(effect, args)) }];
    case "move": {
      const to = pathsIn(args, effect.to ?? "", 1).join("");
      const destination = locate(to, true, context);
      return [
        { ...file, op: "move", to: destination.path },
        {
          ...destination,
          ...stake(to, destination, "replace"),
          op: "write",
          from: file.path,
          remote: file.remote,
          after: before,
        },
      ];
    }
  }
}

function editsIn({ edits, replaces, text }: FileUse, args: JsonObject): Json | undefined {
  if (replaces === undefined) return own(args, edits ?? "");
  return [{ oldText: own(args, replaces) ?? null, newText: own(args, text ?? "") ?? null }];
}

function textIn(args: JsonObject, name: string): string {
  const value = own(args, name);
  if (typeof value !== "string") throw new Error(`the argument "${name}" must be text`);
  return value;
}

function pathsIn(args: JsonObject, name: string, max: number): string[] {
  const paths = [own(args, name)].flat();
  if (paths.length > 0 && paths.length <= max && paths.every(isPath)) return paths;
  throw new Error(`the argument "${name}" must be ${max === 1 ? "one path" : `from 1 to ${max} paths`}`);
}

const isPath = (path: unknown): path is string => typeof path === "string" && /^[^\0]{1,4096}$/.test(path);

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
