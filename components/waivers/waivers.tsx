import { ShieldAlert, Ticket } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useServerNow } from "@/components/api/clock";
import { useAnswer } from "@/components/api/queries";
import { PendingMotions } from "@/components/motions/pending-motions";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Capped } from "@/components/ui/capped";
import { FormDialog } from "@/components/ui/dialog";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Empty, Failure, Loaded } from "@/components/ui/states";
import { Ago, TimeLeft } from "@/components/ui/time";
import { describeUses } from "@/lib/authority/waiver-wording";
import { UNTIL_REVOKED } from "@/lib/base/limits";
import { names } from "@/lib/base/text";
import type { WaiverView } from "@/lib/client/views/governance";

const STATUSES = {
  live: { label: "Live", tone: "good" },
  spent: { label: "Spent", tone: "neutral" },
  expired: { label: "Expired", tone: "neutral" },
  revoked: { label: "Revoked", tone: "stop" },
} as const;

export function Waivers(): ReactNode {
  const query = useAnswer("listWaivers");
  const isLive = ({ status }: WaiverView): number => Number(status === "live");
  return (
    <>
      <PendingMotions only={({ type }) => type === "waive"} />
      <Section title="Waivers" lead="Each lets through what it names, and nothing else that is held.">
        <Loaded query={query}>
          {({ waivers }) => (
            <div className="card divide-y overflow-hidden">
              {waivers.length === 0 && (
                <Empty icon={Ticket} title="No waivers">
                  To make one, open a held case and choose “For this run” or “Always in this project”.
                </Empty>
              )}
              <Capped items={waivers.toSorted((a, b) => isLive(b) - isLive(a))} first={50} noun="waiver">
                {(waiver) => <WaiverRow key={waiver.id} waiver={waiver} />}
              </Capped>
            </div>
          )}
        </Loaded>
      </Section>
    </>
  );
}

/** For the inbox: what passes now without a person being asked. */
export function LiveWaivers(): ReactNode {
  const { data, error, refetch } = useAnswer("listWaivers");
  const now = useServerNow();
  if (!data) return <Failure error={error} retry={refetch} />;
  const live = data.waivers.filter(({ status, expiresAt }) => status === "live" && Date.parse(expiresAt) > now);
  if (live.length === 0) return null;
  return (
    <Section title="Live waivers" lead="What these name passes without coming here.">
      <div className="card divide-y overflow-hidden">
        <Capped items={live} first={3} noun="waiver">
          {(waiver) => <WaiverRow key={waiver.id} waiver={waiver} />}
        </Capped>
      </div>
    </Section>
  );
}

function WaiverRow({ waiver }: { waiver: WaiverView }): ReactNode {
  const { id, mayRevoke, caveat, loss, says, reason, by, uses, used, time, expiresAt } = waiver;
  // No entry marks an expiry, so nothing else would bring the row up to date.
  const hasLapsed = Date.parse(expiresAt) <= useServerNow();
  const status = waiver.status === "live" && hasLapsed ? "expired" : waiver.status;
  return (
    <div className="flex flex-wrap items-start gap-x-6 gap-y-2 px-4 py-3 text-sm">
      <div className="flex min-w-0 flex-1 basis-64 flex-col gap-1">
        <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <Badge tone={STATUSES[status].tone}>{loss && status === "revoked" ? "Void" : STATUSES[status].label}</Badge>
          {caveat && (
            <Badge tone="wait" icon={ShieldAlert}>
              HMAC: the weaker kind
            </Badge>
          )}
          <span className="font-medium tabular-nums">{describeUses({ status, uses, used })}</span>
          {status === "live" &&
            (expiresAt === UNTIL_REVOKED ? (
              <span className="text-muted">Until revoked</span>
            ) : (
              <TimeLeft until={expiresAt} />
            ))}
        </p>
        <p>
          <LongText text={says} />
        </p>
        <p className="text-muted">
          <AgentText text={`${caveat ? "Imported" : "Signed"} by ${names(by)}`} />, <Ago time={time} />:{" "}
          <LongText text={reason} chars={300} prose />
        </p>
        {loss && <AgentText className="font-medium" text={loss} />}
        {caveat && <p className="text-muted">{caveat}</p>}
      </div>
      {(status === "live" || ((status === "spent" || loss !== undefined) && !hasLapsed)) && mayRevoke && (
        <FormDialog
          trigger={<Button look="stop">Revoke…</Button>}
          title="Revoke this waiver"
          lead="It lifts no further hold. What it cleared and has not yet run will not run."
          submit="Revoke"
          look="stop"
          act={() => client.call("revokeWaiver", { id })}
        >
          <p className="text-sm">
            <LongText text={says} />
          </p>
        </FormDialog>
      )}
    </div>
  );
}
