import { Ban, Gavel, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { LongText } from "@/components/ui/long-text";
import { TONE_TEXT, type Tone } from "@/components/ui/tone";
import type { Risk } from "@/lib/schema/action";
import { SEAT_TITLES, type Objection, type Ruling, type Seat } from "@/lib/schema/hearing";

const SEVERITIES: Record<Risk, { label: string; tone: Tone }> = {
  low: { label: "Low", tone: "neutral" },
  medium: { label: "Medium", tone: "neutral" },
  high: { label: "High", tone: "wait" },
  critical: { label: "Critical", tone: "stop" },
};

type Props = { objection: Objection; ruling?: Ruling; opponent?: Seat; judge?: Seat };

/** One objection, its evidence and the ruling on it. */
export function Exchange({ objection, ruling, opponent, judge }: Props): ReactNode {
  const { seat, severity, veto, rule, claim, quotation, exhibit, alternative } = objection;
  const { label, tone } = SEVERITIES[severity];
  return (
    <li className="flex flex-col gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted">
        {veto ? (
          <Badge tone="stop" icon={Ban}>
            Veto
          </Badge>
        ) : (
          <Badge tone={tone}>{label}</Badge>
        )}
        <Speaker title={SEAT_TITLES[seat]} seat={opponent} />
        <AgentText className="ml-auto font-mono" text={rule} />
      </div>
      <p>
        <LongText text={claim} />
      </p>
      <figure className="min-w-0 border-l-2 border-edge pl-3">
        <blockquote className="overflow-y-clip font-mono text-xs leading-5 text-muted">
          <LongText text={quotation} chars={280} lines={4} />
        </blockquote>
        <figcaption className="text-xs text-muted">
          {exhibit ?? (
            <strong className="inline-flex items-center gap-1 font-medium text-stop">
              <TriangleAlert className="size-3.5" />
              This quotation is not in the evidence
            </strong>
          )}
        </figcaption>
      </figure>
      {alternative && (
        <p className="text-sm">
          <span className="text-muted">Safer: </span>
          <LongText text={alternative} />
        </p>
      )}
      <Answer
        ruling={ruling}
        judge={judge}
        tone={ruling?.upheld ? (tone === "stop" || veto ? "stop" : "wait") : "neutral"}
      />
    </li>
  );
}

function Answer({ ruling, judge, tone }: { ruling?: Ruling; judge?: Seat; tone: Tone }): ReactNode {
  return (
    <div className="flex gap-2 rounded-md bg-page px-3 py-2 text-sm">
      <Gavel className={`mt-0.5 ${TONE_TEXT[tone]}`} />
      <p className="min-w-0 flex-1">
        <strong className={`font-semibold ${tone === "neutral" ? "" : TONE_TEXT[tone]}`}>
          {ruling ? (ruling.upheld ? "Upheld." : "Overruled.") : "No ruling."}
        </strong>{" "}
        {ruling && <LongText text={ruling.reason} />}{" "}
        <span className="text-xs text-muted">
          <Speaker title="Judge" seat={judge} />
        </span>
      </p>
    </div>
  );
}

/** A model's words are marked as such. The rest of the seats are under "Who sat". */
function Speaker({ title, seat }: { title: string; seat?: Seat }): ReactNode {
  if (!seat?.model) return null;
  return (
    <span className="min-w-0">
      {title} · <AgentText text={seat.model} />
    </span>
  );
}
