import { setImmediate as giveWay } from "node:timers/promises";
import { Refusal } from "@/lib/base/errors";
import type { AmendmentView } from "@/lib/client/views/amendment";
import { atItsLine, reviewPack, type Review } from "@/lib/lab/review";
import { testAmendment, type AmendmentTests } from "@/lib/lab/tests/amendment";
import type { Work } from "@/lib/lab/tests/run";
import { emptyGroups, previewAmendment, type Amendment, type Draft } from "@/lib/policy/amendment";
import { constitutionInForce, type Constitution } from "@/lib/policy/constitution";
import type { MotionOf } from "@/lib/schema/statement";
import type { Context } from "../context";

type Trial = Review & AmendmentTests;

const KEPT = 16;
/** Pages ask again whenever the ledger grows, and the answer depends on the packs alone. */
const trials = new Map<string, Promise<Trial>>();

export async function inTurns<T>(work: Work<T>): Promise<T> {
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    await giveWay();
  }
}

function trialOf(present: Constitution, { pack, draft, amended }: Amendment): Promise<Trial> {
  const key = `${present.hash} ${amended.hash} ${pack}`;
  const trial =
    trials.get(key) ??
    inTurns(testAmendment(present, pack, draft?.file.text ?? null)).then((tests) => ({
      ...tests,
      ...(draft ? reviewPack(amended, draft) : { mistakes: [], warnings: [] }),
    }));
  if (trials.size >= KEPT) trials.clear();
  trials.set(key, trial);
  return trial;
}

/** Another pack's test stands in the way only where the draft lets through what that test stops. */
function refusalOf({ mistakes: [mistake], tests, broken }: Trial): string | null {
  const lead = "This amendment may loosen, and";
  if (mistake) return `${lead} has a mistake. ${atItsLine(mistake)}`;
  const [test] = [
    ...tests.filter(({ passed }) => !passed),
    ...broken.filter(({ failures }) => failures.some(({ laxer }) => laxer)),
  ];
  const [failure] = test?.failures ?? [];
  if (!test || !failure) return null;
  return `${lead} the test “${test.name}” fails (${test.pack}, line ${failure.line}). ${failure.message} Mend the pack, or change that test.`;
}

/** What a draft would change, what is wrong with it, and how the tests go. It records nothing. */
export async function preview({ store }: Context, draft: Draft): Promise<AmendmentView> {
  const { amendment, present, groups } = await store.read((state) => {
    const amendment = previewAmendment(state, draft);
    const groups = amendment.draft ? emptyGroups(state, amendment.draft) : [];
    return { amendment, groups, present: constitutionInForce(state) };
  });
  const { pack, base, loosens, changes } = amendment;
  const trial = await trialOf(present, amendment);
  return {
    ...{ pack, base, loosens, changes, ...trial },
    mistakes: trial.mistakes.map(atItsLine),
    warnings: [...trial.warnings.map(atItsLine), ...groups],
    refusal: loosens ? refusalOf(trial) : null,
  };
}

/** This goes by today's analyser, so nothing of it is recorded and a verifier does not ask it again. */
export async function requireTested(context: Context, { pack, base, source }: MotionOf<"amend">): Promise<void> {
  const draft = source === null ? { remove: pack } : { source, file: pack };
  // A narrowing does not even wait for the tests. A stale draft is refused for being stale.
  const isTested = await context.store.read(
    (state) =>
      (constitutionInForce(state).packs.get(pack)?.hash ?? null) === base && previewAmendment(state, draft).loosens,
  );
  if (!isTested) return;
  const { refusal } = await preview(context, draft);
  if (refusal !== null) throw new Refusal("conflict", refusal);
}
