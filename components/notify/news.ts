/** The newest items of a list, newest first. `more` says that older ones were left off. */
export type Listing<Item> = { items: Item[]; more: boolean };

/** What has arrived since `before`. An old item that moves up as others leave the list is not news. */
export function newsSince<Item extends { id: string; time: string }>(before: Listing<Item>, items: Item[]): Item[] {
  const known = new Set(before.items.map(({ id }) => id));
  const floor = (before.more && before.items.at(-1)?.time) || "";
  return items.filter(({ id, time }) => !known.has(id) && time > floor);
}
