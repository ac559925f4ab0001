import { CircleHelp, CirclePause } from "lucide-react";
import type { ReactNode } from "react";
import { PassageQuote } from "@/components/origin/passage-quote";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Capped } from "@/components/ui/capped";
import { Disclosure } from "@/components/ui/disclosure";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { oneLine } from "@/components/ui/one-line";
import { accountFor, commitsFirst, effectInWords, isPush } from "@/lib/client/case-wording";
import { withinWorkspace } from "@/lib/client/changes";
import type { Account } from "@/lib/schema/account";
import type { Facts } from "@/lib/schema/action";
import type { Decision } from "@/lib/schema/decision";
import { isKnownThing, type Thing } from "@/lib/schema/effect";
import { describeAmount, shownEffects, shownKey, type ShownEffect } from "@/lib/schema/effect-wording";
import { PushedCommits, RemovedFiles } from "./effect-account";

/** Every effect that is held is in view from the start, unless there are more than this. */
const MOST_AT_FIRST = 20;
const LEAST_AT_FIRST = 3;

/** `waits` says that the call is held now. Only then is an effect marked as held. */
type Props = { decision: Decision; waits: boolean; account?: Account; facts?: Facts; workspace?: string | null };

export function Effects(props: Props): ReactNode {
  const { decision, account } = props;
  const effects = shownEffects(decision);
  if (effects.length === 0 && !account?.description) return null;
  const held = effects.filter(({ heldBy }) => heldBy.length > 0).length;
  return (
    <Section title="What it does">
      <div className="card divide-y overflow-hidden">
        <Capped items={effects} first={Math.min(MOST_AT_FIRST, Math.max(LEAST_AT_FIRST, held))} noun="effect">
          {(effect, index) => <EffectRow key={index} effect={effect} {...props} />}
        </Capped>
        {account?.description && (
          <p className="px-4 py-3 text-sm">
            <span className="mr-2 text-muted">The tool’s own description</span>
            <q>
              <LongText text={account.description} chars={300} lines={3} prose />
            </q>
          </p>
        )}
      </div>
    </Section>
  );
}

function EffectRow({ effect, decision, waits, account, facts, workspace }: Props & { effect: ShownEffect }): ReactNode {
  const { operation, on, amounts = {}, asked, heldBy, forced, place } = effect;
  const { effects = [], pack, kind, targets } = decision;
  // A name's key is in lower case.
  const spelled = (thing: Thing): string =>
    targets.find(({ kind, key }) => kind === "word" && key === thing.key)?.text ?? shownKey(thing);
  const things = [
    ...on.map((thing) => ({
      label: thing.label,
      text: place === "workspace" ? withinWorkspace(shownKey(thing), workspace) : spelled(thing),
      isKnown: isKnownThing(thing),
    })),
    ...Object.entries(amounts).map(([label, amount]) => ({ label, text: describeAmount(amount), isKnown: true })),
  ];
  const { deed, undo } = effectInWords(effect, facts);
  const { pushes, removals } = accountFor(effect, effects, account);
  const isGuess = pack === null && kind !== null;
  return (
    <div className="flex flex-col gap-2 px-4 py-3">
      <div className="flex items-start justify-between gap-x-4">
        <p className="min-w-0">
          <AgentText className="font-medium" text={operation} />
          <span className="block text-sm">
            {deed} <span className={effect.undo === "no" ? "font-medium text-stop" : ""}>{undo}</span>
          </span>
        </p>
        <span className="flex flex-wrap justify-end gap-1.5">
          {isGuess && <Badge icon={CircleHelp}>A guess</Badge>}
          {waits && heldBy.length > 0 && (
            <Badge tone="wait" icon={CirclePause}>
              Held
            </Badge>
          )}
        </span>
      </div>
      {things.length > 0 && (
        <div className="flex flex-wrap gap-x-5 gap-y-1 font-mono text-sm">
          <Capped items={things} first={8} noun="thing">
            {({ label, text, isKnown }, index) => (
              <p key={index} className="max-w-full min-w-0">
                <AgentText className="mr-2 text-xs text-muted" text={oneLine(label, 60)} />
                <LongText text={text} chars={200} lines={2} />
                {!isKnown && <span className="ml-2 font-sans text-xs text-wait">not known until it runs</span>}
              </p>
            )}
          </Capped>
        </div>
      )}
      {pushes.map((push, index) => (
        <PushedCommits key={index} push={push} forced={forced} />
      ))}
      {removals.map((removal) => (
        <RemovedFiles key={removal.path} removal={removal} />
      ))}
      {pushes.length + removals.length > 0 ? (
        <p className="text-xs text-muted">
          As the agent’s machine saw it{pushes.length > 0 && " at its last fetch"}.
          {pushes.length > 0 && commitsFirst(effects) && (
            <strong className="font-medium text-wait">
              {" "}
              What this command commits first goes too, and is not listed.
            </strong>
          )}
        </p>
      ) : (
        isPush(effect) && <p className="text-sm text-muted">Which commits it would send is not known.</p>
      )}
      {asked && (
        <Disclosure summary="The operator’s words ask for this operation">
          <PassageQuote passage={asked} tone="good" />
        </Disclosure>
      )}
    </div>
  );
}
