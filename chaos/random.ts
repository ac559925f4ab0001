import { createHash } from "node:crypto";

export type Random = ReturnType<typeof seeded>;

export function seeded(seed: string) {
  let drawn = 0;
  const below = (bound: number) => createHash("sha256").update(`${seed} ${drawn++}`).digest().readUInt32BE() % bound;
  return {
    below,
    pick: <T>(items: readonly T[]) => items[below(items.length)] as T,
    shuffled: <T>(items: readonly T[]) =>
      items
        .map((item) => ({ item, place: below(2 ** 32) }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}
