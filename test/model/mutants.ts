import type { Property } from "./model";
import type { Edit } from "./mutate";

// Proposal and redemption are separate mutants: an action redeemed as it is proposed meets only the first check.

/** `seed` is one that finds the mutant within a few dozen steps, where the usual one takes far longer. */
type Mutant = { without: string; seed?: string; breaks: Property; edits: Edit[] };

const ignoring = (rule: string) => `findings.filter(({ rule }) => !rule.startsWith("${rule}"))`;
const atProposal = (rule: string): Edit => [
  "lib/judge/judge.ts",
  "«findings».map(route), checkInnerCalls",
  ignoring(rule),
];
const atRedemption = (rule: string): Edit => ["lib/gate/reconsider.ts", "«findings».find(", ignoring(rule)];

const voiding: Edit = ["lib/gate/halts.ts", "voidOpenCases(tx, «isCovered»,", "() => false"];
// The count and the broker's recount both ask here.
const signaturesNeeded = (count: number): Edit[] => [
  ["lib/authority/routing.ts", "routes ?? «[{ approvals }]»", `[{ approvals: Math.min(${count}, approvals) }]`],
];

/** Where several layers guard one property, any one would hold it alone, so the mutant removes them all and says so. */
export const MUTANTS: Mutant[] = [
  { without: "the check for halts at proposal", breaks: "standing halt", edits: [atProposal("C-2")] },
  {
    without: "both a halt's voiding and the check for halts at redemption",
    breaks: "standing halt",
    edits: [voiding, atRedemption("C-2")],
  },
  { without: "a halt's voiding, which outlasts its retraction", breaks: "voided by a halt", edits: [voiding] },
  {
    without: "the limit on what goes on after steering",
    seed: "28",
    breaks: "voided by a halt",
    edits: [["lib/schema/halt.ts", '"uncontained" && «contained»', "true"]],
  },
  { without: "the manifest at proposal", breaks: "manifest", edits: [atProposal("C-3")] },
  { without: "the manifest at redemption", breaks: "manifest", edits: [atRedemption("C-3")] },
  { without: "invariants at proposal", breaks: "invariant", edits: [atProposal("limit")] },
  { without: "invariants at redemption", seed: "2", breaks: "invariant", edits: [atRedemption("limit")] },
  {
    without: "both the count of signatures and the broker's own recount",
    breaks: "clearance",
    edits: signaturesNeeded(1),
  },
  {
    without: "the status at collection, the count of signatures and the recount",
    breaks: "clearance",
    edits: [
      ["server/broker/collect.ts", 'record.status === "allowed"', '["allowed", "held"].includes(record.status)'],
      ...signaturesNeeded(0),
    ],
  },
  {
    without: "the memory of rejections, both at proposal and at redemption",
    seed: "34",
    breaks: "rejection",
    edits: [["lib/judge/principles.ts", "if («!rejection»)", "true"]],
  },
  {
    without: "deadlines",
    seed: "3",
    breaks: "expiry",
    edits: [["server/broker/lapse.ts", "record.due > tx.now", "true"]],
  },
  {
    without: "the refusal of a spent capability, both before and in the commit",
    breaks: "twice",
    edits: [
      [
        "server/broker/redeem.ts",
        'new Refusal("capability_spent", "The capability has already been spent.")',
        "undefined",
      ],
    ],
  },
  {
    without: "a capability's binding to its action",
    breaks: "other action",
    edits: [["server/broker/redeem.ts", "!isActionOf(context, seen, action, redacted?.action ?? action)", "false"]],
  },
  {
    without: "a waiver's expiry",
    breaks: "waiver time",
    edits: [["lib/authority/waiver.ts", "expiresAt > now", "true"]],
  },
  { without: "a waiver's count", breaks: "waiver uses", edits: [["server/broker/waive.ts", "used < uses", "true"]] },
  {
    without: "a waiver's revocation, both at once and at redemption",
    breaks: "waiver revoked",
    edits: [
      ["lib/authority/waiver.ts", "«!revoked» && ", "true"],
      ["server/broker/review.ts", "waivers.includes(waiver)", "false"],
    ],
  },
];
