import { FolderCheck, Ticket } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useServerNow } from "@/components/api/clock";
import { Coverage } from "@/components/motions/coverage";
import { Attestations } from "@/components/motions/grant-terms";
import { MotionDialog } from "@/components/motions/motion-dialog";
import { control } from "@/components/palette/controls";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Choice, Choices, ReasonField, TextField } from "@/components/ui/field";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { extentOf, offersFor, widen, type Offer, type Span } from "@/lib/authority/waiver-choices";
import { canRecur, holdingOf, scopeLike } from "@/lib/authority/waiver-scope";
import { describeWaiver } from "@/lib/authority/waiver-wording";
import { own } from "@/lib/base/json";
import { RUN_WAIVER_MS } from "@/lib/base/limits";
import { DAY_MS } from "@/lib/base/time";
import type { CaseFileView } from "@/lib/client/views/cases";
import type { WaivedEffect, WaiverScope } from "@/lib/schema/statement";

type Props = { file: CaseFileView; disabled: boolean };

/** The choices beside "this once", which is a plain approval. */
export function WaiveChoices({ file, disabled }: Props): ReactNode {
  const { run, action, facts } = file.evidence.value;
  const called = { role: file.case.role, run, tool: action.tool, server: facts.mcp?.server };
  const scope = scopeLike({ ...called, ...holdingOf(file.decision.value) });
  if (scope.effects && !scope.effects.every(canRecur)) {
    return (
      <p className="text-xs text-muted">
        It cannot be allowed for longer: what it touches is not known until it runs, so no later call is the same.
      </p>
    );
  }
  return (
    <div className="flex flex-col gap-2">
      <p className="text-xs text-muted">Or allow it, and stop asking about the same:</p>
      <WaiveDialog {...{ file, disabled, scope }} span="run" />
      {scope.effects && <WaiveDialog {...{ file, disabled, scope }} span="project" />}
    </div>
  );
}

function wordsFor(span: Span, role: string, cwd: string | null): { choice: string; lead: string; reason: string } {
  if (span !== "project") {
    const lead = `This call runs, and so does the same again in this run, for ${RUN_WAIVER_MS / DAY_MS} days at most.`;
    return { choice: "For this run", lead, reason: "Expected in this run." };
  }
  const where = cwd === null ? "that has no workspace" : `in ${cwd}`;
  const lead = `This call runs, and so does the same in every run of the role ${role} ${where}, until someone revokes it.`;
  return cwd === null
    ? { choice: "Always for this role", lead, reason: "Routine for this role." }
    : { choice: "Always in this project", lead, reason: "Routine in this project." };
}

const amountsIn = (effects: WaivedEffect[]): [name: string, amount: number][] => [
  ...new Map(effects.flatMap(({ amounts = {} }) => Object.entries(amounts))),
];

function WaiveDialog({ file, disabled, scope, span }: Props & { scope: WaiverScope; span: Span }): ReactNode {
  const now = new Date(useServerNow()).toISOString();
  const [chosen, setChosen] = useState<Offer[]>([]);
  const [bounds, setBounds] = useState<Record<string, string>>({});
  const [uses, setUses] = useState("");
  const { id, role, run, approvals, court } = file.case;
  const cwd = file.workspace ?? null;
  const { choice, lead, reason } = wordsFor(span, role, cwd);
  const [offers, amounts] = [offersFor(scope.effects ?? []), amountsIn(scope.effects ?? [])];
  const isChosen = (offer: Offer): boolean =>
    chosen.some(({ label, pattern }) => label === offer.label && pattern === offer.pattern);
  const most = Object.fromEntries(
    Object.entries(bounds).flatMap(([name, text]) => (text ? [[name, Number(text)]] : [])),
  );
  // One value is both put into words and signed.
  const waiver = {
    ...scope,
    ...extentOf(span, { run, cwd }, now),
    ...(uses && { uses: Number(uses) }),
    effects: scope.effects && widen(scope.effects, chosen, most, cwd),
    case: id,
  };
  return (
    <MotionDialog
      trigger={
        <Button disabled={disabled} {...(span === "run" && control("waive"))}>
          {span === "run" ? <Ticket /> : <FolderCheck />}
          {choice}…
        </Button>
      }
      title={`Allow it ${choice.toLowerCase()}`}
      lead={<LongText text={lead} />}
      submit="Sign the waiver"
      draft={(field) => ({ type: "waive", ...waiver, reason: field("reason") })}
    >
      {waiver.effects ? (
        <Coverage waiver={waiver} />
      ) : (
        <Notice>
          <LongText text={`${describeWaiver(waiver)}.`} />
        </Notice>
      )}
      {offers.length > 0 && (
        <Choices legend="Widen it, if you mean to">
          {offers.map((offer, index) => (
            <Choice
              key={index}
              type="checkbox"
              label={<LongText text={offer.says} chars={200} />}
              hint={<LongText text={offer.example} chars={200} />}
              checked={isChosen(offer)}
              onChange={({ target }) =>
                setChosen(offers.filter((one) => (one === offer ? target.checked : isChosen(one))))
              }
            />
          ))}
        </Choices>
      )}
      <div className="grid grid-cols-2 items-end gap-3">
        {amounts.map(([name, amount]) => (
          <TextField
            key={name}
            label={<AgentText text={`Highest ${name}, each time`} />}
            type="number"
            required
            min={amount}
            step="any"
            value={own(bounds, name) ?? amount}
            onChange={({ target }) => setBounds({ ...bounds, [name]: target.value })}
          />
        ))}
        <TextField
          label="How many times"
          type="number"
          placeholder="No limit"
          min={1}
          max={10_000}
          value={uses}
          onChange={({ target }) => setUses(target.value)}
        />
      </div>
      <Attestations conditions={waiver.attests} />
      <ReasonField rows={2} defaultValue={reason} hint="This is part of what you sign." />
      {(approvals > 1 || court) && (
        <Notice tone="wait">
          {approvals > 1 && `Like the case, the waiver needs ${approvals} people, so it will wait for the others. `}
          {court && "The court still hears each such call and can stop it, but no person is asked."}
        </Notice>
      )}
    </MotionDialog>
  );
}
