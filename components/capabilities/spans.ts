import type { Span } from "@/components/charts/lifecycle-bar";
import { OUTCOMES } from "@/components/ui/status-badge";
import { duration } from "@/components/ui/wording";
import type { FoundCase } from "@/lib/client/views/cases";

/** A capability's life so far, and what is left of its present step. An approval that is not collected has only that. */
export function spansOf({ lifecycle, capabilityState, expiresAt }: FoundCase, now: number): Span[] {
  const left: Span[] = expiresAt ? [{ step: "left", from: now, to: Math.max(now, Date.parse(expiresAt)) }] : [];
  if (!lifecycle || !capabilityState) return left;
  const from = Date.parse(lifecycle.issuedAt);
  // An expiry is recorded when the server next looks, which may be long after.
  const ended = capabilityState === "expired" ? lifecycle.expiresAt : lifecycle.endedAt;
  const end = ended ? Date.parse(ended) : Math.max(from, now);
  const { tone } = OUTCOMES[capabilityState];
  if (!lifecycle.redeemedAt) return [{ step: "unspent", from, to: end, tone }, ...left];
  const redeemed = Date.parse(lifecycle.redeemedAt);
  const running: Span = { step: "running", from: redeemed, to: Math.max(redeemed, end), tone };
  return redeemed > from ? [{ step: "unspent", from, to: redeemed }, running] : [running];
}

const STEPS = { unspent: "unspent for", running: "running for", left: "expires in" };

export function describeSpans(spans: Span[], hasEnded: boolean): string {
  const steps = hasEnded ? { ...STEPS, running: "ran for" } : STEPS;
  const length = (ms: number): string => (ms < 1000 ? `${ms} ms` : duration(ms));
  return spans.map(({ step, from, to }) => `${steps[step]} ${length(to - from)}`).join(", ");
}
