"use client";

import { CircleCheck, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { PendingMotions } from "@/components/motions/pending-motions";
import { PassageQuote } from "@/components/origin/passage-quote";
import { runHref } from "@/components/ui/hrefs";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Capped } from "@/components/ui/capped";
import { Hash } from "@/components/ui/hash";
import { Heading, Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import type { HaltView } from "@/lib/client/views/governance";
import { partOf } from "@/lib/schema/halt";
import { PARTS } from "@/lib/schema/halt-wording";
import type { Passage } from "@/lib/schema/origin";
import { decodings } from "@/lib/analysis/scan/decode";
import { Retraction } from "./retraction";

export function Halt({ id }: { id: string }): ReactNode {
  const query = useAnswer("getHalt", { id });
  return (
    <>
      {!query.data && <h1 className="sr-only">Halt</h1>}
      <Loaded query={query}>{(halt) => <HaltFile halt={halt} />}</Loaded>
    </>
  );
}

function HaltFile({ halt }: { halt: HaltView }): ReactNode {
  const { id, scope, reason, time, by, steering, values = [], retracted } = halt;
  const only = partOf(scope);
  const run = steering?.run ?? (scope.kind === "run" ? scope.name : null);
  return (
    <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-x-8 gap-y-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <Heading title={<AgentText text={halt.title} />}>
        {retracted ? (
          <Badge icon={CircleCheck}>Retracted</Badge>
        ) : (
          <Badge tone="stop" icon={OctagonX}>
            Standing halt
          </Badge>
        )}
        <span className="min-w-0">
          Issued {!by && `by ${steering ? "the sentinel (S-5)" : "a rule"} `}
          <Ago time={time} />
        </span>
        <Hash value={id} label="halt id" />
        {halt.case && (
          <Link href={`/cases/${halt.case}`} className="link">
            See the case that caused it
          </Link>
        )}
        {run && (
          <Link href={runHref(run)} className="link">
            See the run
          </Link>
        )}
      </Heading>
      <div className="flex flex-col gap-6">
        {only && (
          <Section title={retracted ? "What it stopped" : "What it stops"}>
            <div className="card flex flex-col gap-2 px-4 py-3">
              <p>Only {PARTS[only].stopped}.</p>
              {values.map((value) => (
                <AgentText key={value} className="font-mono text-sm" text={value} />
              ))}
              {!retracted && <p className="text-sm text-muted">{PARTS[only].goesOn}</p>}
            </div>
          </Section>
        )}
        <Section title="Why it was issued">
          <p className="card px-4 py-3">
            <LongText text={reason} prose={by !== null} />
          </p>
        </Section>
        {steering && (
          <Section title="What the agent read" lead="Tier 6: it has no authority, whatever it says of itself.">
            <Capped items={steering.passages} first={10} noun="passage">
              {(passage, index) => <Steering key={index} run={steering.run} passage={passage} />}
            </Capped>
          </Section>
        )}
        <PendingMotions only={(motion) => motion.type === "retract" && motion.halt === id} />
      </div>
      <Retraction halt={halt} />
    </div>
  );
}

/** A flag keeps its passage as it was read, so an encoded one is decoded here for whoever must judge it. */
function Steering({ run, passage }: { run: string; passage: Passage }): ReactNode {
  const { text, start, end, encoding, seq } = passage;
  const decoded = encoding ? decodings(text).filter((span) => span.start < end && span.end > start) : [];
  return (
    <div className="flex flex-col gap-2 *:first:bg-surface">
      <PassageQuote passage={passage} tone="stop" how={encoding && `encoded (${encoding})`}>
        <Link href={runHref(run, seq)} className="link">
          See it in the run
        </Link>
      </PassageQuote>
      {decoded.map((span, index) => (
        <p key={index} className="px-3 font-mono text-xs leading-5">
          <span className="mr-2 font-sans text-muted">Decoded:</span>
          <LongText text={span.text} />
        </p>
      ))}
    </div>
  );
}
