/** A run's page, scrolled to the step with this sequence number. */
export function runHref(run: string, seq?: number): string {
  return `/runs/${run}${seq === undefined ? "" : `?at=${seq}`}`;
}
