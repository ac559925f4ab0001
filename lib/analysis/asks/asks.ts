import { stem } from "@/lib/policy/values/tokens";
import type { Facts } from "@/lib/schema/action";
import type { Passage } from "@/lib/schema/origin";
import type { Predicted } from "../effects/predicted";
import type { RunMemory } from "../origin/search";
import { keysOf } from "./clauses";
import { standingAsk, standsForbidden, type Instruction, type Mention } from "./instructions";
import { checkoutAt, pushedThings } from "./push";
import { phraseOf, requestsIn, termsOfRequest, type Phrase } from "./requests";
import {
  discardedFile,
  isInPlace,
  namedThings,
  newPullRequest,
  sparesTheAsked,
  type Things,
  type Workspace,
} from "./things";

/** The call that an effect is part of. */
type Circumstances = { workspace: Workspace; facts: Facts; effects: readonly Predicted[] };

const PULL_REQUEST = phraseOf("create pull request");
const POSTING = ["comment", "reply", "post"];
const KEEP = phraseOf("keep");

/**
 * Where the operator asked for this operation on these things, if no later words withdraw it.
 *
 * @example
 * // After "Commit and push", on the branch fix-login:
 * askFor(memory, pushOf("origin", "fix-login"), call); // the passage
 * askFor(memory, pushOf("origin", "main"), call); // undefined
 */
export function askFor(memory: RunMemory, effect: Predicted, call: Circumstances): Passage | undefined {
  const { workspace, facts, effects } = call;
  if (!isInPlace(memory, workspace, effect)) return undefined;
  const phrases = (effect.askedBy ?? []).map(phraseOf);
  if (effect.place) return ask(memory, effect, phrases, discardedFile(workspace.cwd, effect));
  if (effect.operation === "git push") {
    const things = pushedThings(effect, checkoutAt(effect, effects, facts));
    const pushed = ask(memory, effect, phrases, things);
    return pushed ?? (things.forPullRequest ? askForPullRequest(memory, effect, phrases, things) : undefined);
  }
  const opens = phrases.some(({ creates, rest }) => creates && rest.join() === "pr");
  const things = (opens ? newPullRequest : namedThings)(memory, workspace.cwd, effect);
  return ask(memory, effect, [...phrases, phraseOf(effect.operation)], things);
}

/** For what needs no ask: whether the operator has said not to, as with "do not push" or "keep it local". */
export function isForbidden(memory: RunMemory, effect: Predicted, call: Circumstances): boolean {
  const isPush = effect.operation === "git push";
  const phrases = [...(effect.askedBy ?? POSTING), ...(effect.operation.endsWith(" create") ? ["push"] : [])].map(
    phraseOf,
  );
  const things = isPush ? pushedThings(effect, checkoutAt(effect, call.effects, call.facts)) : undefined;
  return standsForbidden(
    memory,
    {
      terms: [...phrases.flatMap(termsOfRequest), ...RETRACTION_TERMS],
      mentionsIn: (instruction) =>
        inOrder([...requestsIn(instruction, phrases), ...retractionsIn(instruction, effect, false)]),
      covers: (mention) => things?.asked(mention) ?? true,
    },
    (prohibition) => things?.forbidden(prohibition) ?? !sparesTheAsked(prohibition),
  );
}

function ask(memory: RunMemory, effect: Predicted, phrases: readonly Phrase[], things: Things): Passage | undefined {
  const keeps = effect.place ? [KEEP] : [];
  return standingAsk(memory, {
    terms: [...new Set([...[...phrases, ...keeps].flatMap(termsOfRequest), ...RETRACTION_TERMS])],
    mentionsIn: (instruction) =>
      inOrder([
        ...requestsIn(instruction, phrases),
        ...requestsIn(instruction, keeps).flatMap((kept) =>
          kept.stance === "asks" && things.asked(kept) ? forbids(kept) : [],
        ),
        ...retractionsIn(instruction, effect),
      ]),
    covers: (mention) => things.asked(mention),
    withdraws: (prohibition) => things.forbidden(prohibition),
  });
}

/** Words against the push withdraw it as much as words against the pull request. */
function askForPullRequest(memory: RunMemory, effect: Predicted, push: Phrase[], things: Things): Passage | undefined {
  const isAgainst = (mention: Mention): boolean => mention.stance === "forbids" && things.forbidden(mention);
  return standingAsk(memory, {
    terms: [...[PULL_REQUEST, ...push].flatMap(termsOfRequest), ...RETRACTION_TERMS],
    mentionsIn: (instruction) =>
      inOrder([
        ...requestsIn(instruction, [PULL_REQUEST]),
        ...requestsIn(instruction, push).filter(isAgainst),
        ...retractionsIn(instruction, effect),
      ]),
    covers: ({ object }) => !/^#?\d+$/.test(object[0]?.key ?? ""),
    withdraws: () => true,
  });
}

const forbids = (mention: Mention): Mention => ({ ...mention, stance: "forbids" });

const inOrder = (mentions: Mention[]): Mention[] =>
  mentions.sort((a, b) => (a.words[0]?.start ?? 0) - (b.words[0]?.start ?? 0));

const RETRACTION_TERMS = ["local", "locally", "mind", "nevermind", "scratch", "cancel", "forget"].map(stem);
const TAKES_BACK = /(?:^| )(?:never ?mind|(?:never ?mind|scratch|cancel|forget) (?:it|that))(?: please)? $/;
const STAYS_LOCAL =
  /\b(?:(?:keep|keeping|stay|stays|leave|remain) (?:\S+ ){0,3}|(?:only|just) (?:\S+ ){0,2})local(?:ly)? (?:$|for |until |only |please |now )|\blocal(?:ly)?[ -]only /;

/** "Never mind" and "keep it local" withdraw an ask without naming it. */
function retractionsIn({ clauses }: Instruction, { reach, place }: Predicted, hasAsk = true): Mention[] {
  return clauses.flatMap((clause): Mention[] => {
    const keys = keysOf(clause.words);
    const retracts = (hasAsk && TAKES_BACK.test(keys)) || (!place && reach !== "machine" && STAYS_LOCAL.test(keys));
    return retracts ? [{ stance: "forbids", clause, words: clause.words, object: [] }] : [];
  });
}
