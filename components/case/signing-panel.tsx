import { Ban, CircleCheck, CircleDashed, OctagonX } from "lucide-react";
import { useState, type ReactNode } from "react";
import { CourtNote } from "@/components/court/court-note";
import { HaltDialog } from "@/components/halts/halt-dialog";
import { control } from "@/components/palette/controls";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Quote } from "@/components/ui/quote";
import { Escalations } from "@/components/ui/escalations";
import { Ago, TimeLeft } from "@/components/ui/time";
import { signaturesNeeded } from "@/components/ui/wording";
import type { CaseFileView, CaseSummaryView } from "@/lib/client/views/cases";
import { HaltsOfCase, WaiversOfCase } from "./causes";
import { Onward } from "./onward";
import type { Reading } from "./reading";
import { RejectDialog } from "./reject-dialog";
import { SignControls } from "./sign-controls";

type Props = { file: CaseFileView; reading: Reading; next?: string };

export function SigningPanel({ file, reading, next }: Props): ReactNode {
  const me = useMe();
  const { id, state, signatures, signed, approvals, expiresAt, closed, run, role, tool } = file.case;
  const held = state.name === "held";
  const hasSigned = signatures.some((by) => by.id === me.id && !by.void) && !file.awaitsReader;
  const { barred } = file;
  const awaitsMe = held && barred.approve === null && !hasSigned;
  const [awaitedMe] = useState(awaitsMe);
  const halt = (
    <Button look="quiet" className="w-full" {...control("halt")}>
      <OctagonX className="text-stop" />
      Halt…
    </Button>
  );
  return (
    <section aria-label="Signatures" className="card divide-y shadow-xs">
      <div aria-live="polite" className="flex flex-col gap-3 p-4">
        <h2 className="font-semibold">{held ? signaturesNeeded(approvals, signed) : "Signatures"}</h2>
        {!held && <AgentText className="-mt-1.5 text-sm" text={state.decisionInFull} />}
        {closed && !file.case.correctedAs && <Quote text={closed.reason} />}
        {file.case.waivers.length > 0 && <WaiversOfCase ids={file.case.waivers} />}
        {(state.name === "halted" || state.name === "revoked") && <HaltsOfCase id={id} />}
        {file.case.court && file.case.court.state !== "unheard" && (
          <a href="#court" className="w-fit rounded-sm text-sm hover:underline">
            <CourtNote court={file.case.court} />
          </a>
        )}
        <Signatures summary={file.case} />
        <Escalations of={file.case} />
        {/* On a phone, Outcome comes next and says this. */}
        {state.name === "allowed" && <p className="text-sm text-muted max-lg:hidden">{state.outcomeInFull}</p>}
      </div>
      <div className={`flex flex-col gap-3 p-4 ${held ? "" : "max-lg:border-0 max-lg:p-0"}`}>
        {held && expiresAt && (
          <p className="flex justify-between text-sm text-muted">
            {signed} of {approvals} signed
            <TimeLeft until={expiresAt} />
          </p>
        )}
        {held && !hasSigned && barred.approve !== null && (
          <AgentText className="text-sm text-muted" text={barred.approve} />
        )}
        {held && hasSigned && <p className="text-sm">You have signed. The next signature must be someone else’s.</p>}
        {awaitsMe ? (
          <SignControls file={file} reading={reading} />
        ) : (
          <Onward summary={file.case} next={next} takesFocus={awaitedMe} />
        )}
        {held && !awaitsMe && barred.reject === null && <RejectDialog file={file} />}
      </div>
      {me.may("halt") && (
        <div className="p-1.5">
          <HaltDialog
            trigger={halt}
            title="Halt"
            scopes={[
              { kind: "run", name: run },
              { kind: "role", name: role },
              { kind: "tool", name: tool },
              { kind: "all" },
            ]}
          />
        </div>
      )}
    </section>
  );
}

function Signatures({ summary: { signatures, waitsFor } }: { summary: CaseSummaryView }): ReactNode {
  if (signatures.length === 0 && !waitsFor) return null;
  return (
    <ul aria-label="Signatures" className="flex flex-col gap-2 text-sm">
      {signatures.map(({ id, name, keyKind, time, void: why }) => (
        <li key={id} className="flex gap-2">
          {why ? <Ban className="mt-0.5 text-stop" /> : <CircleCheck className="mt-0.5 text-good" />}
          <span className="min-w-0">
            <AgentText className="block font-medium" text={name} />
            <span className="text-xs text-muted">
              Signed with {keyKind === "passkey" ? "a passkey" : "an Ed25519 key"}, <Ago time={time} />
            </span>
            {why && <span className="block text-xs font-medium text-stop">Void. {why}</span>}
          </span>
        </li>
      ))}
      {waitsFor && (
        <li className="flex gap-2 text-muted">
          <CircleDashed className="mt-0.5" />
          <AgentText className="block min-w-0 first-letter:uppercase" text={waitsFor} />
        </li>
      )}
    </ul>
  );
}
