import { Check, CirclePause, FilePen, Ticket, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useComputed } from "@/components/api/queries";
import { amendmentDialogFor } from "@/components/constitution/propose-dialog";
import { Coverage } from "@/components/motions/coverage";
import { Attestations } from "@/components/motions/grant-terms";
import { MotionDialog } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { ReasonField } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { describeWaived, describeWhere } from "@/lib/authority/waiver-wording";
import { ANY_NUMBER_OF_USES, HABIT_APPROVALS, UNTIL_REVOKED } from "@/lib/base/limits";
import { count } from "@/lib/base/text";
import type { SuggestionView, TriedView } from "@/lib/client/views/overview";
import { whoMay } from "@/lib/schema/person";
import type { WaiverScope } from "@/lib/schema/statement";

export function Suggestions({ held }: { held: string }): ReactNode {
  return (
    <Loaded query={useComputed("listSuggestions", { query: { held } })}>
      {({ judged, quiet, suggestions, withheld }) => (
        <div className="flex flex-col gap-3 sm:pl-4.5">
          {quiet > 0 && (
            <Notice tone="good" role="status">
              With the packs, permits and{" "}
              <Link href="/constitution?tab=waivers" className="link">
                waivers
              </Link>{" "}
              now in force, {quiet} of the latest {count(judged, "question")} would not be asked.
            </Notice>
          )}
          {suggestions.map((suggestion) => (
            <Suggestion key={JSON.stringify(suggestion.change)} {...{ suggestion, judged }} />
          ))}
          {withheld.map(({ says, approved, because }, index) => (
            <Notice key={index}>
              <strong className="font-medium">Not suggested:</strong> <LongText text={says} chars={200} />, approved{" "}
              {count(approved, "time")}. <LongText text={because} />
            </Notice>
          ))}
          {suggestions.length + withheld.length === 0 && (judged === 0 || quiet < judged) && (
            <p className="text-muted">
              Nothing to suggest. That takes {HABIT_APPROVALS} approvals of the same thing in one workspace, and no
              rejection.
            </p>
          )}
        </div>
      )}
    </Loaded>
  );
}

const describeScope = (scope: WaiverScope): string =>
  `For the role ${scope.role}, in ${describeWhere(scope)}, until someone revokes it.`;

function Suggestion({ suggestion, judged }: { suggestion: SuggestionView; judged: number }): ReactNode {
  const me = useMe();
  const { change, spares } = suggestion;
  const isWaiver = change.type === "waiver";
  const power = isWaiver ? "approve" : "propose";
  const title = isWaiver
    ? `Waive ${change.scope.rules.join(", ")} for ${(change.scope.effects ?? []).map((one) => describeWaived(one)).join(" and ")}`
    : `Or make it an exception to the rule ${change.rule}, in the pack ${change.pack}`;
  return (
    <div role="group" aria-label="Suggestion" className="flex flex-col gap-3 rounded-md border bg-page p-3">
      <div>
        <h3 className="font-medium">
          <LongText text={title} chars={300} />
        </h3>
        <p className={isWaiver ? "text-muted" : "mt-1 font-mono text-xs text-muted"}>
          <LongText text={isWaiver ? describeScope(change.scope) : `when: ${change.when}`} chars={400} />
        </p>
      </div>
      <Backtest {...{ suggestion, judged }} />
      <div>
        {!me.may(power) ? (
          <p className="text-muted">It takes {whoMay(power)} to sign this.</p>
        ) : isWaiver ? (
          <SignWaiver scope={change.scope} spares={spares} />
        ) : (
          amendmentDialogFor(
            change.source,
            <Button>
              <FilePen />
              Review and amend…
            </Button>,
          )
        )}
      </div>
    </div>
  );
}

function Backtest({ suggestion, judged }: { suggestion: SuggestionView; judged: number }): ReactNode {
  const { spares, refused, neighbours, risky } = suggestion;
  const tried = [...neighbours, ...risky];
  const open = tried.filter(({ outcome }) => outcome !== "stopped").length;
  const facts = [
    `It would have spared ${spares} of the latest ${count(judged, "question")}.`,
    refused.tried === 0
      ? "No such call is on record as rejected."
      : `It covers none of what people refused (${count(refused.tried, "call")}).`,
    ...(tried.length > 0 ? [`It lets no risky call through (${tried.length} tried).`] : []),
  ];
  const caveats = [
    ...(refused.erased > 0 ? [`Not checked, since their text is erased: ${count(refused.erased, "refusal")}.`] : []),
    ...(open > 0 ? [`${open} of the risky calls would pass today already, with or without it.`] : []),
  ];
  return (
    <div role="group" aria-label="Back-test" className="flex flex-col gap-1">
      {facts.map((fact) => (
        <p key={fact} className="flex gap-2">
          <Check className="mt-0.5 text-good" />
          {fact}
        </p>
      ))}
      {caveats.map((caveat) => (
        <p key={caveat} className="flex gap-2">
          <TriangleAlert className="mt-0.5 text-wait" />
          {caveat}
        </p>
      ))}
      <Tried summary={`${count(neighbours.length, "risky form")} of this call`} calls={neighbours} />
      <Tried summary={`${count(risky.length, "risky call")} from the shipped set`} calls={risky} />
    </div>
  );
}

function Tried({ summary, calls }: { summary: string; calls: TriedView[] }): ReactNode {
  if (calls.length === 0) return null;
  return (
    <Disclosure summary={summary}>
      <ul className="flex flex-col gap-2">
        {calls.map(({ says, why, outcome }, index) => (
          <li key={index} className="flex gap-2">
            {outcome === "stopped" ? (
              <CirclePause className="mt-0.5 text-muted" />
            ) : (
              <TriangleAlert className="mt-0.5 text-wait" />
            )}
            <p className="min-w-0">
              <LongText text={says} chars={200} />
              <AgentText
                className="block text-xs text-muted"
                text={`${why}. ${outcome === "stopped" ? "Still stopped." : "Passes today already."}`}
              />
            </p>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}

function SignWaiver({ scope, spares }: { scope: WaiverScope; spares: number }): ReactNode {
  const waiver = { ...scope, uses: ANY_NUMBER_OF_USES, expiresAt: UNTIL_REVOKED, case: null };
  return (
    <MotionDialog
      trigger={
        <Button look="primary">
          <Ticket />
          Review and sign…
        </Button>
      }
      title="Stop asking about this"
      lead={<LongText text={describeScope(scope)} />}
      submit="Sign the waiver"
      draft={(field) => ({ type: "waive", ...waiver, reason: field("reason") })}
    >
      <Coverage waiver={scope} />
      <Attestations conditions={scope.attests} />
      <ReasonField
        rows={2}
        defaultValue={`Routine: it would have spared ${count(spares, "question")}.`}
        hint="This is part of what you sign."
      />
    </MotionDialog>
  );
}
