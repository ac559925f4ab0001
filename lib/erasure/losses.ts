import type { PlacedBlob } from "./erasable";

/** What erasing some blobs costs, beyond their text. */
export type Losses = {
  /** Cases that can no longer be replayed. */
  replays: string[];
  /** Other cases, whose decision can be replayed and whose hearing cannot. */
  hearings: string[];
  /** Runs that end. */
  runs: string[];
};

export const isReplayedFrom = ({ name }: { name: string }): boolean => name === "evidence" || name === "decision";

export function lossesOf(blobs: readonly PlacedBlob[]): Losses {
  const casesOf = (some: PlacedBlob[]): string[] => [...new Set(some.flatMap((blob) => blob.case ?? []))];
  const replays = casesOf(blobs.filter(isReplayedFrom));
  const heard = casesOf(blobs.filter(({ name }) => name === "hearing" || name === "background"));
  return {
    replays,
    hearings: heard.filter((id) => !replays.includes(id)),
    runs: [...new Set(blobs.flatMap(({ run }) => run ?? []))],
  };
}

const NAMED = 10;

function list(ids: string[]): string {
  const more = ids.length > NAMED ? ` and ${ids.length - NAMED} more` : "";
  return ids.slice(0, NAMED).join(", ") + more;
}

/** Sentences that are as true before the signature as after it. */
export function describeLosses({ replays, hearings, runs }: Losses): string[] {
  return [
    replays.length > 0 ? `No longer possible: the replay of ${list(replays)}.` : "This costs no replay of a decision.",
    ...(hearings.length > 0 ? [`No longer possible: checking the hearing of ${list(hearings)}.`] : []),
    ...(runs.length > 0
      ? [`No further call is taken in ${list(runs)}, and back-tests stop at the first erased blob.`]
      : []),
  ];
}
