import { setOf } from "@/lib/base/text";
import type { Facts } from "@/lib/schema/action";
import { isCheckedOut, LABEL, objectsOf, type Thing } from "@/lib/schema/effect";
import { isWorking, SHARED } from "../effects/branches";
import { thingOf, type Predicted } from "../effects/predicted";
import type { Mention } from "./instructions";
import { CONJUNCTIONS, DETERMINERS, isName, PREPOSITIONS, RELATIVE, VAGUE, wordsBefore } from "./requests";
import type { Word } from "./sentences";
import { sparesTheAsked, type Things } from "./things";

// Which pushes the word "push" asks for.

const HEAD = "HEAD";
const USUAL_REMOTE = "origin";
const OTHER_REMOTES = setOf("upstream fork");
/** What people call the commits that they want pushed, and the place that they usually go to. */
const WORK = setOf(
  "change changes commit commits fix fixes work code update updates edits result results branch branches head stuff rest version pr",
);
const USUAL_PLACE = setOf("remote repo repository branch pr github gitlab bitbucket server");
/** "Push through" and "push ahead" are not about git. */
const FIGURE_OF_SPEECH = /^(?:through|ahead|past|aside)$/;
const ASIDE = setOf("current new same latest local own working feature existing");

/** What is known of the branch that is checked out as the push runs. `isFixed`: nothing in the call can have changed it. */
type Checkout = { branch?: string; isFixed: boolean };

export function checkoutAt(push: Predicted, effects: readonly Predicted[], facts: Facts): Checkout {
  const switches = effects.filter(({ operation }) => /^(?:git (?:checkout|switch)|gh pr checkout)\b/.test(operation));
  const shared = switches.flatMap(objectsOf).find(({ key }) => SHARED.test(key));
  if (switches.length > 0) return { branch: shared?.key, isFixed: false };
  const branch = typeof facts.branch === "string" ? facts.branch : undefined;
  const isHere = push.on.every(({ label, key }) => label !== LABEL.folder || key === facts.cwd);
  return { branch, isFixed: branch !== undefined && isHere };
}

/** Names the branch that `HEAD` stands for, where that is known, so that a waiver for one branch covers no other. */
export function withBranchNamed(effect: Predicted, effects: readonly Predicted[], facts: Facts): Thing[] {
  if (!effect.on.some(isCheckedOut)) return effect.on;
  const { branch, isFixed } = checkoutAt(effect, effects, facts);
  // Where it may be a shared branch, it is taken for that one.
  if (branch === undefined || !(isFixed || SHARED.test(branch))) return effect.on;
  return effect.on.map((thing) => (isCheckedOut(thing) ? thingOf(thing.label, branch) : thing));
}

type Named = { names: string[]; tags: boolean; onlyTags: boolean };

/** The branches, remotes and tags in "push X to Y". Nothing if it is no git push: "push the button to the left". */
function namedIn(object: readonly Word[]): Named | undefined {
  const words = wordsBefore(object, CONJUNCTIONS).filter(({ key }) => !key.startsWith("-"));
  const to = words.findIndex(({ key }) => /^(?:to|onto|into)$/.test(key));
  const telling = (some: readonly Word[]): Word[] =>
    wordsBefore(some, PREPOSITIONS, RELATIVE).filter(({ key }) => !VAGUE.has(key) && !ASIDE.has(key));
  const [what, where] = [telling(words), to < 0 ? [] : telling(words.slice(to + 1))];
  const isTag = ({ key }: Word): boolean => /^tags?$/.test(key);
  const names: string[] = [];
  for (const [part, usual] of [
    [what, WORK],
    [where, USUAL_PLACE],
  ] as const) {
    const content = part.filter(({ key }) => !DETERMINERS.has(key));
    const unknown = content.filter((word) => !usual.has(word.key) && !isTag(word));
    const isSorted = content.some((word) => /^(?:branch|remote)/.test(word.key) || isTag(word));
    // In "the login fix", "login" names nothing.
    if (!isSorted && part === what && WORK.has(content.at(-1)?.key ?? "")) continue;
    const isRef = (word: Word): boolean => isName(word) || SHARED.test(word.key) || isRemote(word.key);
    const isBare = content.length === part.length && (part === where || isRemote(content[0]?.key ?? ""));
    if (!isSorted && !isBare && !unknown.every(isRef)) return undefined;
    names.push(...unknown.flatMap(({ text }) => text.replace(/^.*:/, "").split(/(?<=^(?:origin|upstream))\//)));
  }
  const onlyTags = what.some(isTag) && !what.some(({ key }) => WORK.has(key));
  return { names: names.filter((name) => name !== HEAD), tags: words.some(isTag), onlyTags };
}

const isRemote = (name: string): boolean => name === USUAL_REMOTE || OTHER_REMOTES.has(name);

type Push = { remote: string; branches: (string | undefined)[]; tags: string[]; isPlain: boolean };

/** A branch is undefined where it is whichever is checked out, and that is not known. */
function pushOf(effect: Predicted, { branch }: Checkout): Push {
  const things = objectsOf(effect);
  const keys = (label: string): string[] => things.flatMap((thing) => (thing.label === label ? thing.key : []));
  const [remotes, branches, tags] = [keys("remote"), keys("branch"), keys("tag")];
  return {
    remote: remotes[0] ?? USUAL_REMOTE,
    branches: (branches.length + tags.length > 0 ? branches : [HEAD]).map((key) => (key === HEAD ? branch : key)),
    tags,
    // A push option can open a merge request, merge it or skip its checks.
    isPlain:
      !effect.on.some(({ label, key }) => label === LABEL.option && /^(?:-o|--pu|--rec|--exec)/.test(key)) &&
      remotes.length <= 1 &&
      remotes.length + branches.length + tags.length === things.length,
  };
}

const mayBeWorking = (name: string | undefined): boolean => name === undefined || isWorking(name);

/** `forPullRequest`: the ask is for a pull request, which needs its branch pushed, and never a shared one. */
export function pushedThings(effect: Predicted, checkout: Checkout): Things & { forPullRequest: boolean } {
  const { remote, branches, tags, isPlain } = pushOf(effect, checkout);
  const isCurrent = (name: string | undefined): boolean =>
    checkout.isFixed ? name === checkout.branch : mayBeWorking(name);
  const refsOf = ({ names }: Named): string[] => names.filter((name) => name !== remote && !isRemote(name));
  return {
    forPullRequest:
      isPlain &&
      remote === USUAL_REMOTE &&
      tags.length === 0 &&
      branches.every((one) => isCurrent(one) && mayBeWorking(one)),
    asked({ object }: Mention) {
      const named = namedIn(object);
      if (!named || !isPlain) return false;
      const refs = refsOf(named);
      const isUsual = remote === USUAL_REMOTE && !named.names.some((name) => OTHER_REMOTES.has(name));
      const isAskedBranch = (name: string | undefined): boolean => {
        // Whatever is checked out may be the branch that was named, unless that is a shared one.
        if (refs.length > 0)
          return name === undefined ? !named.onlyTags && refs.every(mayBeWorking) : refs.includes(name);
        return !named.onlyTags && isCurrent(name);
      };
      const isAskedTag = (name: string): boolean => refs.includes(name) || (named.tags && refs.length === 0);
      return (isUsual || named.names.includes(remote)) && branches.every(isAskedBranch) && tags.every(isAskedTag);
    },
    forbidden(prohibition) {
      const named = namedIn(prohibition.object);
      if (sparesTheAsked(prohibition) || FIGURE_OF_SPEECH.test(prohibition.object[0]?.key ?? "")) return false;
      if (named?.onlyTags) return tags.length > 0;
      if (!named || named.names.length === 0) return true;
      const refs = refsOf(named).map((name) => name.toLowerCase());
      if (refs.length === 0) return named.names.includes(remote);
      return [...branches, ...tags].some((name) => name === undefined || refs.includes(name.toLowerCase()));
    },
  };
}
