import type { ExportQuery } from "@/lib/client/routes/ledger";
import { move } from "@/lib/client/signing";
import { startDeployment, type Agent } from "./deployment";
import type { Engine } from "./databases";
import { PAYMENTS } from "./packs";

const MINUTE = 60_000;

/**
 * Three runs around one period, with enough between their cases for bundles to skip.
 * Each text starts with `early-`, `ours-` or `late-`, after the run that it belongs to.
 */
export async function busyLedger(engine?: Engine) {
  const gate = await startDeployment(engine);
  const { owner, context } = gate;
  const chatter = ({ run }: Agent, text: string, count = 40) =>
    context.store.write((tx) => {
      for (let n = 0; n < count; n++) tx.append({ type: "run.observed", run, tier: 6, blobs: { text, source: "web" } });
    });
  const finish = async (agent: Agent, id: string, tool: string, args: object) => {
    await agent.redeem((await agent.get(id)).capability, tool, args);
    await agent.client.call("report", { id, body: { ok: true } });
  };
  const boundary = () => {
    gate.advance(MINUTE);
    return context.now();
  };

  await owner.apply(PAYMENTS);
  const second = await gate.person("approver");
  const expiresAt = new Date(Date.now() + 60 * MINUTE).toISOString();
  const scope = { role: "clerk", tool: "purge", rules: ["S-4"], run: null, targets: null, attests: [] };
  await move(owner, { type: "waive", ...scope, uses: 2, expiresAt, case: null, reason: "Tidying up" });

  const early = await gate.agent("clerk", { instruction: "early-instruction" });
  // Bundles hold the start and the end of the first, and only the end of the second.
  const limit = { name: "card", value: 1, note: "early-note" };
  const payment = { to: "A", amount: 2000, note: "early-payment" };
  const interrupted = await early.propose("pay", payment);
  await chatter(early, "early-page", 20);
  await owner.approve(interrupted.id);
  await second.approve(interrupted.id);
  const straddling = await early.propose("set_limit", limit);
  await chatter(early, "early-page", 20);
  const waived = await early.propose("purge", { what: "early-table" }, { redeem: true });
  await chatter(early, "early-page", 20);
  const kept = (await context.checkpoints.latest()).note;
  await chatter(early, "early-page", 20);
  const own = await gate.agent("clerk", { instruction: "ours-instruction", key: early.key });
  await chatter(early, "early-page");

  const from = boundary();
  await owner.approve(straddling.id);
  await finish(early, interrupted.id, "pay", payment);
  await finish(early, straddling.id, "set_limit", limit);
  const purged = await own.propose("purge", { what: "ours-table" });
  await finish(own, purged.id, "purge", { what: "ours-table" });
  const signed = await own.propose("set_limit", { name: "ours-limit", value: 2 });
  const to = boundary();

  const late = await gate.agent("clerk", { instruction: "late-instruction", key: early.key });
  await chatter(late, "late-page");
  await owner.approve(signed.id);
  await finish(own, signed.id, "set_limit", { name: "ours-limit", value: 2 });
  await late.propose("pay", { to: "blocked", amount: 1, note: "late-note" });
  await chatter(late, "late-page");

  const queries: Record<string, ExportQuery> = {
    whole: {},
    period: { from, to },
    destructive: { from, to, destructive: "true" },
    run: { run: own.run },
    case: { case: signed.id },
  };
  return { gate, queries, kept, chatter, early, own, late, cases: { straddling, waived, purged, signed } };
}
export type BusyLedger = Awaited<ReturnType<typeof busyLedger>>;
