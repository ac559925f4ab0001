import { beforeAll, describe, expect, it } from "vitest";
import { serve } from "@/server/serve";
import { verify } from "../bundles";
import { drive } from "./drive";
import { MUTANTS } from "./mutants";
import { mutable } from "./mutate";

const SEED = process.env.MODEL_SEED ?? "1";
const STEPS = Number(process.env.MODEL_STEPS ?? 900);
const TIMEOUT_MS = STEPS * 300;

const MUST_HAPPEN = [
  ...["allowed", "held", "denied", "halted"].map((status) => `proposal ${status}`),
  ...["approve accepted", "approve refused", "reject accepted", "asked before clearance"],
  ...["0 signatures", "1 signatures", "2 signatures", "a waiver"].map((clearance) => `ran on ${clearance}`),
  ...["standing halt", "voided by a halt", "manifest", "invariant", "expiry", "twice", "other action"]
    .concat("waiver time", "waiver revoked")
    .map((property) => `refused: ${property}`),
  ...["held past a waiver's uses", "raced for a waiver", "raced to redeem"],
  ...[
    "halts",
    "steered",
    "narrowed",
    "tightened",
    "widened",
    "seconded retract",
    "seconded waive",
    "stale motion refused",
  ],
];

describe("random work beside a model", { timeout: TIMEOUT_MS }, () => {
  it("runs all that the model allows, and nothing else", async () => {
    const { violation, disagreements, counts, bundle } = await drive(serve, SEED, STEPS);
    expect(violation).toBeUndefined();
    expect(disagreements).toEqual([]);
    expect(MUST_HAPPEN.filter((what) => (counts[what] ?? 0) < 3)).toEqual([]);
    const { failure, checks } = await verify(bundle);
    expect(failure).toBeUndefined();
    expect(checks.filter(({ proven }) => proven === false).map(({ name }) => name)).toEqual(["key", "owner"]);
  });

  let mutate: Awaited<ReturnType<typeof mutable>>;
  beforeAll(async () => void (mutate = await mutable(MUTANTS.flatMap(({ edits }) => edits))));

  it.each(MUTANTS)("finds $breaks broken without $without", async ({ breaks, edits, seed = "1" }) => {
    const { violation } = await drive(mutate(edits), process.env.MODEL_SEED ?? seed, STEPS);
    expect(violation?.property).toBe(breaks);
  });

  it("fails when a mutant's snippet is gone", async () => {
    await expect(mutable([["server/serve.ts", "no such code", ""]])).rejects.toThrow("no longer has");
  });
});
