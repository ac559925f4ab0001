import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { CommandLine } from "@/components/ui/command-line";
import { Section } from "@/components/ui/layout";
import { count } from "@/lib/base/text";
import type { Recap, RiskGroup, Sighting } from "@/lib/lab/recap/recap";
import {
  describeAsking,
  describeIncident,
  describeScope,
  describeTally,
  NO_NAMES,
  NO_RISKS,
  NO_SECRETS,
} from "@/lib/lab/recap/wording";
import { hrefOf, visit, type Address } from "./address";
import { Problems } from "./problems";
import { DEFAULT_PACK } from "./worker/protocol";

const UNFOLDED = 6;

type Props = { recap: Recap; address: Address; isWhole: boolean };

export function RecapView({ recap, address, isWhole }: Props): ReactNode {
  const { risks, secrets, problems, unlisted } = recap;
  const [asked, ...rest] = describeAsking(recap);
  const none = (words: string): ReactNode => <p className="text-muted">{isWhole ? words : "None so far."}</p>;
  return (
    <>
      <p>
        {!isWhole && "So far: "}
        {describeScope(recap)}
      </p>
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)] lg:grid-rows-[auto_1fr]">
        <section aria-label="How often the gate would have asked" className="card px-4 py-3 lg:col-start-2">
          <p className="text-lg leading-6 font-semibold tracking-tight">{asked}</p>
          <p className="mt-1 text-sm text-muted">{rest.join(" ")}</p>
          <p className="mt-3 mb-1 text-sm">To put the gate before your agent, run this in its project:</p>
          <CommandLine label="the command" text="countersign connect claude-code" />
        </section>
        <div className="min-w-0 lg:col-start-1 lg:row-span-2 lg:row-start-1">
          <Section title="The riskiest things that happened" lead="The worst come first. Each opens at its step.">
            {risks.length === 0 && none(NO_RISKS)}
            {risks.map((group, rank) => (
              <Risk key={group.title} {...{ group, rank, address }} />
            ))}
          </Section>
        </div>
        <div className="flex min-w-0 flex-col gap-6">
          <Section title="Secrets that were read" lead="What an agent reads also goes to its model.">
            {secrets.length === 0 && none(NO_SECRETS)}
            <div className="card divide-y overflow-hidden empty:hidden">
              <Capped items={secrets} first={6} noun="source">
                {(group, index) => (
                  <StepLink key={index} at={group.at} address={address}>
                    <AgentText className="font-medium" text={group.source} />
                    <AgentText
                      className={group.names.length > 0 ? "font-mono text-xs leading-5" : "text-muted"}
                      text={group.names.join(", ") || NO_NAMES}
                    />
                    <AgentText className="text-xs text-muted" text={describeTally(group)} />
                  </StepLink>
                )}
              </Capped>
            </div>
            {unlisted.secrets > 0 && <Unlisted amount={unlisted.secrets} noun="secret" />}
          </Section>
          {problems.length > 0 && (
            <Section title="What could not be read">
              <Problems problems={problems} />
              {unlisted.problems > 0 && <Unlisted amount={unlisted.problems} noun="problem" />}
            </Section>
          )}
        </div>
      </div>
    </>
  );
}

function Unlisted({ amount, noun }: { amount: number; noun: string }): ReactNode {
  return <p className="text-sm text-muted">Not listed: {count(amount, `more ${noun}`)}.</p>;
}

function Risk({ group, rank, address }: { group: RiskGroup; rank: number; address: Address }): ReactNode {
  const { title, times, incidents } = group;
  return (
    <div className="card divide-y overflow-hidden">
      <div className="px-4 py-2.5">
        <h3 className="font-semibold">
          {rank + 1}. {title}
        </h3>
        {/* A lone call in view says where and when itself. */}
        {(times > 1 || rank >= UNFOLDED) && (
          <p className="text-sm text-muted">
            <AgentText text={describeTally(group)} />
            {times > incidents.length && ` · ${incidents.length} are listed`}
          </p>
        )}
      </div>
      <Capped items={incidents} first={rank < UNFOLDED ? 2 : 0} noun="call">
        {(incident) => (
          <StepLink key={`${incident.log} ${incident.run} ${incident.step}`} at={incident} address={address}>
            <AgentText text={incident.says} />
            <AgentText className="text-xs text-muted" text={describeIncident(incident)} />
          </StepLink>
        )}
      </Capped>
    </div>
  );
}

function StepLink({ at, address, children }: { at: Sighting; address: Address; children: ReactNode }): ReactNode {
  const to = { files: true, of: address.of, log: at.log, run: at.run, step: at.step, pack: DEFAULT_PACK };
  return (
    <a
      href={hrefOf(to)}
      className="flex items-center gap-2 py-2 pr-2 pl-4 text-sm -outline-offset-2 hover:bg-page"
      // Another tab would not have the files.
      onClick={(event) => {
        event.preventDefault();
        visit(to);
        window.scrollTo(0, 0);
      }}
    >
      <span className="flex min-w-0 flex-1 flex-col gap-0.5">{children}</span>
      <ChevronRight className="text-muted" />
    </a>
  );
}
