import { isJsonObject, type Json } from "@/lib/base/json";
import type { Work } from "./run";

/** Whether a smaller value still does what the whole did. */
type Still<T> = (smaller: T) => Work<boolean>;

/** Takes out halves, then quarters, and so on down to single items, wherever the rest will do. */
export function* fewer<T>(items: readonly T[], still: Still<T[]>): Work<T[]> {
  let kept = [...items];
  for (let size = kept.length; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let at = 0; at < kept.length;) {
      const rest = kept.toSpliced(at, size);
      if (yield* still(rest)) kept = rest;
      else at += size;
    }
  }
  return kept;
}

/** A shorter text reads better whole. */
const WHOLE_CHARS = 200;

/** Leaves out the members, items and lines that make no difference. */
export function* smaller(value: Json, still: Still<Json>): Work<Json> {
  if (typeof value === "string") {
    if (value.length <= WHOLE_CHARS) return value;
    return (yield* fewer(value.split(/(?<=\n|[.!?] )/), (parts) => still(parts.join("")))).join("");
  }
  if (!Array.isArray(value) && !isJsonObject(value)) return value;
  const whole = (members: [string, Json][]): Json =>
    Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members);
  const kept = yield* fewer(Object.entries<Json>(value), (members) => still(whole(members)));
  for (const [index, [key, member]] of kept.entries())
    kept[index] = [key, yield* smaller(member, (less) => still(whole(kept.with(index, [key, less]))))];
  return whole(kept);
}
