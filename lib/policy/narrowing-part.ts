import { isSeq, parseDocument, type Document } from "yaml";
import { isRefusal } from "@/lib/base/errors";
import { isJsonObject, own, sameJson, type Json, type JsonObject } from "@/lib/base/json";
import { compare, type Change } from "./amendment";
import { Constitution } from "./constitution";
import { loadPack } from "./pack";

/** One of a draft's differences from the pack in force. */
type Edit = { path: string[] } & ({ add: Json } | { drop: Json } | { set: Json | undefined });

/** No change to these is sure to narrow. */
const NEVER_NARROW = ["about", "tools", "programs", "world", "run", "tests"];
/** Each try loads the pack. What is left untried waits with the rest. */
const MAX_TRIES = 60;

/**
 * The pack in force with as much of a draft as only narrows, or nothing if no part does. Every change that the result
 * makes is one that the whole draft makes. `inForce` are the sources of all packs.
 */
export function narrowingPart(inForce: readonly string[], after: string): string | undefined {
  const present = new Constitution(inForce.map((source) => loadPack(source)));
  const { name } = loadPack(after);
  const before = present.packs.get(name)?.file.text ?? `pack: ${JSON.stringify(name)}\n`;
  const changesOf = (source: string): Change[] | undefined => {
    try {
      return compare(present, present.amended(name, loadPack(source)), name);
    } catch (error) {
      if (isRefusal(error)) return undefined;
      throw error;
    }
  };
  const changes = changesOf(after) ?? [];
  const wanted = new Set(changes.flatMap(({ loosens, says }) => (loosens ? [] : says)));
  if (wanted.size === 0) return undefined;
  const [was, now] = [before, after].map((text) => parse(text).toJS() as JsonObject) as [JsonObject, JsonObject];
  let best = { source: before, changes: 0 };
  let tries = 0;

  function take(edits: Edit[]): void {
    if (edits.length === 0 || tries++ >= MAX_TRIES) return;
    const source = edited(best.source, edits);
    const found = source === undefined ? undefined : changesOf(source);
    if (source !== undefined && found?.every(({ loosens, says }) => !loosens && wanted.has(says))) {
      best = { source, changes: found.length };
    } else if (edits.length > 1) {
      take(edits.slice(0, edits.length >> 1));
      take(edits.slice(edits.length >> 1));
    }
  }

  const awaited = namesAwaited(was, now);
  const isReady = (edit: Edit): boolean => !("add" in edit && awaited.some((name) => mentions(edit.add, name)));
  take(editsOf(was, now, []).filter(isReady));
  return best.changes > 0 ? best.source : undefined;
}

const parse = (text: string): Document => parseDocument(text, { merge: true });

function editsOf(was: Json | undefined, now: Json | undefined, path: string[]): Edit[] {
  if (sameJson(was, now)) return [];
  const [section = ""] = path;
  if (NEVER_NARROW.includes(section) || (section === "roles" && path.length === 2 && !(was && now))) return [];
  if (isJsonObject(now ?? {}) && isJsonObject(was ?? {})) {
    const [from, to] = [was ?? {}, now ?? {}] as [JsonObject, JsonObject];
    if (path.length < 3)
      return Object.keys({ ...from, ...to }).flatMap((key) => editsOf(own(from, key), own(to, key), [...path, key]));
  }
  const [from, to] = [was ?? [], now ?? []];
  if (!Array.isArray(from) || !Array.isArray(to) || !isItemised(path)) return [{ path, set: now }];
  const beyond = (list: Json[], other: Json[]): Json[] => list.filter((a) => !other.some((b) => sameJson(a, b)));
  return [...beyond(to, from).map((add) => ({ path, add })), ...beyond(from, to).map((drop) => ({ path, drop }))];
}

/** Lists whose items each narrow or loosen alone. Any other, such as a scope, is changed whole or not at all. */
const isItemised = (path: string[]): boolean =>
  ["rules", "invariants", "directives", "tools", "except", "hears", "uses"].includes(path.at(-1) ?? "");

/** State that the draft brings in. A rule that read it before it was there would fail, and so deny every call. */
function namesAwaited(was: JsonObject, now: JsonObject): string[] {
  const added = (from: Json | undefined, to: Json | undefined): string[] =>
    isJsonObject(to)
      ? Object.entries(to).flatMap(([key, value]) => {
          const old = isJsonObject(from) ? own(from, key) : undefined;
          return old === undefined ? key : added(old, value);
        })
      : [];
  return [...added(was.world, now.world), ...added(was.run, now.run)];
}

const mentions = (item: Json, name: string): boolean =>
  isJsonObject(item) && [item.when, item.must].some((cel) => typeof cel === "string" && cel.includes(name));

/** Edits the document, so that its comments stay. Nothing where an edit would have to reach through an alias. */
function edited(source: string, edits: Edit[]): string | undefined {
  const document = parse(source);
  try {
    for (const edit of edits) {
      const { path } = edit;
      const list = document.getIn(path);
      if ("set" in edit) {
        if (edit.set === undefined) document.deleteIn(path);
        else document.setIn(path, document.createNode(edit.set));
      } else if ("drop" in edit) {
        if (!isSeq(list)) return undefined;
        const values = list.toJS(document) as Json[];
        list.items = list.items.filter((_, index) => !sameJson(values[index], edit.drop));
      } else if (isSeq(list)) list.add(document.createNode(edit.add));
      else document.setIn(path, document.createNode([edit.add]));
    }
    return document.toString({ lineWidth: 0 });
  } catch {
    return undefined;
  }
}
