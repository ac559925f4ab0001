/** Does `work` when called, unless it last succeeded less than `milliseconds` ago. */
export function atMostEvery(milliseconds: number, now: () => string, work: () => Promise<void>): () => Promise<void> {
  let doneAt = -Infinity;
  return async () => {
    if (Date.parse(now()) - doneAt < milliseconds) return;
    await work();
    doneAt = Date.parse(now());
  };
}
