import { signCase } from "@/lib/client/signing";
import type { Person } from "../deployment";
import { LARGE, signaturesFor, TOOLS, type Action, type Case } from "./model";
import { unlessRefused, Violation, type Trial } from "./trial";

const agentOf = ({ runs }: Trial, action: Action) => runs.find(({ run }) => run === action.run)!;

/** Mostly a case that is ready for the step, and otherwise any recent one, however stale. */
function pickCase({ model, chance, pick }: Trial, ready: (one: Case) => boolean): Case | undefined {
  const fitting = model.cases.filter(ready).slice(-6);
  return pick(fitting.length > 0 && chance(75) ? fitting : model.cases.slice(-10));
}

function pickAction({ model, runs, chance, pick, below }: Trial): Action {
  const rejected = model.cases.filter(({ ended }) => ended === "rejection");
  const earlier = chance(18) ? pick(chance(60) ? rejected : model.cases.slice(-10)) : undefined;
  if (earlier) return { run: earlier.run, role: earlier.role, tool: earlier.tool, args: earlier.args };
  const { run, role } = pick(runs);
  const tool = pick([...TOOLS, "pay", "pay"] as const);
  return { run, role, tool, args: { amount: 20 + 10 * below(5), nonce: model.cases.length } };
}

function ran({ model, count }: Trial, one: Case) {
  const [obstacle] = model.obstacles(one);
  if (obstacle) throw new Violation(obstacle, one);
  model.spend(one);
  count(`ran ${one.waiver ? "on a waiver" : `on ${one.signers.size} signatures`}`);
}

export const propose = (trial: Trial) => submit(trial, pickAction(trial), trial.chance(15) ? 3 : 1);

/** An action that the newest waiver is for, whatever has become of that waiver. */
export async function proposeOnWaiver(trial: Trial) {
  const { model, runs, pick, chance } = trial;
  const waiver = model.waivers.at(-1);
  if (!waiver) return;
  const { run, role } = pick(runs.filter((one) => one.role === waiver.role));
  const args = { amount: LARGE + 1, nonce: model.cases.length };
  await submit(trial, { run, role, tool: waiver.tool, args }, chance(50) ? 3 : 1);
}

/** Simultaneous proposals are identical, so the trial takes the same course whichever of them wins a waiver's use. */
async function submit(trial: Trial, action: Action, copies: number) {
  const { model, chance, agree, count } = trial;
  const redeem = copies === 1 && chance(model.bars(action).length > 0 ? 75 : 30);
  const send = () => agentOf(trial, action).propose(action.tool, action.args, { redeem });
  const answers = await unlessRefused(Promise.all(Array.from({ length: copies }, send)));
  if (!answers) return agree("a proposal", "refused", model.statusFor(action));
  // A waiver clears a copy only once all the copies have been heard, which may be after its answer.
  const settled = (view) => (copies > 1 && view.status === "held" ? agentOf(trial, action).get(view.id) : view);
  const views = await Promise.all(answers.map(settled));
  if (new Set(views.map(({ status }) => status)).size > 1) count("raced for a waiver");

  const made = views
    .sort((a, b) => b.waivers.length - a.waivers.length)
    .map((view) => {
      agree("a proposal", view.status, model.statusFor(action));
      agree("a redemption at once", view.redeemed === true, redeem && view.status === "allowed");
      if (action.tool === "pay") agree("the world", view.diff.world[0]?.before, model.paid);
      count(`proposal ${view.status}`);
      if (view.status === "held" && model.waivers.some((one) => model.covers(one, action) && one.left === 0)) {
        count("held past a waiver's uses");
      }
      const one = model.propose(action, view.id, view.waivers[0]);
      one.token = view.capability;
      if (view.redeemed) ran(trial, one);
      return one;
    });
  if (copies > 1 && chance(30)) return redeemTogether(trial, made);
  const last = made.at(-1)!;
  if (views.at(-1)?.status !== "held" || chance(55)) return;
  // Left to chance alone, few holds would get two signatures before something ended them.
  for (const person of trial.people.slice(-signaturesFor(last))) {
    await rule(trial, last, person, false);
    await collectCase(trial, last);
  }
}

export async function sign(trial: Trial) {
  const { model, people, pick, chance } = trial;
  const one = pickCase(trial, (other) => model.isAt(other, "held"));
  if (!one || signaturesFor(one) === 0) return;
  await rule(trial, one, pick(people), chance(35));
  if (chance(40)) await collectCase(trial, one);
}

async function rule({ model, agree, count }: Trial, one: Case, person: Person, rejects: boolean) {
  const file = await person.client.call("getCaseFile", { id: one.id });
  const act = rejects ? ({ type: "reject", reason: "No." } as const) : ({ type: "approve" } as const);
  const answer = await unlessRefused(signCase(person, file, act));
  // A signature that is sent again is answered, and adds nothing.
  const isNew = rejects ? file.case.status === "held" : answer?.signatures.length !== file.case.signatures.length;
  const accepted = answer !== undefined && isNew;
  agree(act.type, accepted, rejects ? model.reject(one) : model.approve(one, person.id));
  count(`${act.type} ${accepted ? "accepted" : "refused"}`);
}

export async function collect(trial: Trial) {
  const one = pickCase(trial, (other) => trial.model.isAt(other, "cleared"));
  if (one) await collectCase(trial, one);
}

async function collectCase(trial: Trial, one: Case) {
  const { capability } = await agentOf(trial, one).get(one.id);
  trial.agree("a collection", capability !== undefined, trial.model.collect(one));
  one.token = capability ?? one.token;
  if (one.stage !== "held") return;
  trial.count("asked before clearance");
  await redeemTogether(trial, [one]);
}

/** Presents a capability that exactly one thing has come to stand against. Each reason is as likely. */
export async function redeemStale(trial: Trial) {
  const { model, pick } = trial;
  const stale = model.cases.filter((one) => one.token && !one.tried && model.soleObstacle(one));
  const reason = pick([...new Set(stale.map((one) => model.soleObstacle(one)))]);
  const one = stale.findLast((other) => model.soleObstacle(other) === reason);
  if (one) await redeemTogether(trial, [one]);
}

export async function redeem(trial: Trial) {
  const { model, chance, count } = trial;
  const one = pickCase(trial, (other) => model.isAt(other, "issued"));
  if (!one?.token) return;
  if (chance(40)) {
    const altered = { ...one.args, amount: one.args.amount + 1 };
    if (await unlessRefused(agentOf(trial, one).redeem(one.token, one.tool, altered))) {
      throw new Violation("other action", one);
    }
    count("refused: other action");
  }
  await redeemTogether(trial, chance(25) ? [one, one, one] : [one]);
}

/** All are for one action, so the order in which the server took them does not matter. */
async function redeemTogether(trial: Trial, cases: Case[]) {
  const { model, agree, count } = trial;
  const tried = cases.filter(({ token }) => token !== undefined);
  const answers = await Promise.all(
    tried.map((one) => unlessRefused(agentOf(trial, one).redeem(one.token, one.tool, one.args))),
  );
  const [passed, refused] = [tried.filter((_, n) => answers[n]), tried.filter((_, n) => !answers[n])];
  for (const one of passed) ran(trial, one);
  for (const one of refused) {
    agree("a refusal", true, model.obstacles(one).length > 0);
    const obstacle = model.soleObstacle(one);
    if (!one.tried || obstacle === "twice") count(`refused: ${obstacle ?? "several reasons"}`);
    model.refuse(one);
  }
  for (const one of tried) one.tried = true;
  if (passed.length > 0 && refused.length > 0) count("raced to redeem");
}
