/** An entry on the ledger page, with the chain starting just above it. */
export function entryHref(seq: number): string {
  return `/ledger?entry=${seq}&before=${seq + 4}`;
}
