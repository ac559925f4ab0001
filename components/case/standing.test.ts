import { expect, it } from "vitest";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import { describeDecision, describeOutcome } from "./standing";

const owner = { id: "person_1", name: "Owner", time: "2026-01-01T00:00:00Z", keyKind: "passkey" } as const;
const closed = { reason: "No.", time: owner.time, by: owner };
const summary = (fields: Partial<CaseSummaryView>) =>
  ({
    approvals: 1,
    signatures: [],
    closed: null,
    capabilityState: null,
    enforced: true,
    waivers: [],
    ...fields,
  }) as CaseSummaryView;

it("tells a lapse, a rejection and a revoked approval apart", () => {
  expect(describeDecision(summary({ status: "expired" }))).toContain("Nobody refused it");
  expect(describeDecision(summary({ status: "rejected", closed }))).toContain("Rejected by Owner");
  expect(describeDecision(summary({ status: "rejected", closed, signatures: [owner] }))).toContain("revoked by Owner");
});

it("does not credit the rules with what a waiver or an observed role let through", () => {
  expect(describeDecision(summary({ status: "allowed" }))).toContain("The rules allowed it");
  expect(describeDecision(summary({ status: "allowed", waivers: ["waiver_1"] }))).toContain("a waiver cleared it");
  expect(describeDecision(summary({ status: "allowed", enforced: false, deserved: "denied" }))).toContain(
    "would have been denied",
  );
});

it("never words a decision as the tool's success", () => {
  for (const status of ["allowed", "held", "denied", "halted", "rejected", "expired"] as const) {
    expect(describeOutcome(summary({ status }))).toMatch(/^Not run/);
  }
});
