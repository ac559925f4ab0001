/** A result that tells a model that the call was changed, in the result's own shape where that has room. */
export function withCorrection(result: unknown, correction: string): unknown {
  if (typeof result === "string") return `${result}\n\n${correction}`;
  const isPlain = typeof result === "object" && result !== null && Object.getPrototypeOf(result) === Object.prototype;
  return isPlain && !("correction" in result) ? { ...result, correction } : { result, correction };
}

/** The last chunk is what a model is given. */
export async function* withCorrectionLast(stream: AsyncIterable<unknown>, correction: string): AsyncGenerator {
  let latest: unknown[] = [];
  for await (const chunk of stream) {
    yield* latest;
    latest = [chunk];
  }
  yield withCorrection(latest[0], correction);
}
