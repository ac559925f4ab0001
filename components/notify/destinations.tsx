import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAct } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Snippet } from "@/components/ui/copy";
import { Detail, Details, Section } from "@/components/ui/layout";
import { Notice } from "@/components/ui/notice";
import { Failure, Loaded } from "@/components/ui/states";
import type { DestinationView } from "@/lib/client/routes/notifications";
import { count } from "@/lib/base/text";
import { LastAttempts } from "./last-attempts";

const POLL_MS = 3000;
const KINDS = {
  slack: { title: "Slack", setting: "export COUNTERSIGN_SLACK_URL='YOUR-INCOMING-WEBHOOK-URL'" },
  webhook: {
    title: "Webhook",
    setting: `export COUNTERSIGN_WEBHOOK_URL='YOUR-ENDPOINT-URL'
export COUNTERSIGN_WEBHOOK_SECRET="whsec_$(openssl rand -base64 32)"`,
  },
  "anchor-webhook": { title: "Checkpoints to a webhook", setting: "export COUNTERSIGN_ANCHOR_URL='YOUR-ENDPOINT-URL'" },
  "anchor-file": {
    title: "Checkpoints to a file",
    setting: "export COUNTERSIGN_ANCHOR_FILE=/mnt/elsewhere/checkpoints.txt",
  },
};

const GROUP_CHANNELS = "export COUNTERSIGN_SLACK_GROUPS='finance=ITS-WEBHOOK-URL security=ITS-WEBHOOK-URL'";

export function Destinations(): ReactNode {
  // A delivery is no ledger entry, so the live stream does not tell of it.
  const query = useQuery({
    queryKey: ["listDestinations"],
    queryFn: () => client.call("listDestinations"),
    refetchInterval: POLL_MS,
  });
  return (
    <Section
      title="Sent by the server"
      lead="Each hold and halt, and checkpoints on a schedule. It retries for up to a day."
    >
      <Loaded query={query}>
        {({ destinations }) => {
          const unset = Object.entries(KINDS).filter(
            ([kind]) => !destinations.some((one) => one.kind === kind && !one.groups),
          );
          return (
            <>
              <div className="card divide-y overflow-hidden text-sm">
                {destinations.length === 0 && <p className="px-4 py-3 text-muted">No destination is set.</p>}
                {destinations.map((destination) => (
                  <DestinationRow key={destination.id} destination={destination} />
                ))}
              </div>
              <p className="mt-2 text-sm text-muted">To add one, set it where the server runs, and restart.</p>
              <Snippet label="Slack, with a channel for each group" text={GROUP_CHANNELS} />
              {unset.map(([kind, { title, setting }]) => (
                <Snippet key={kind} label={title} text={setting} />
              ))}
            </>
          );
        }}
      </Loaded>
    </Section>
  );
}

function Health({ destination: { gone, lastSuccess, lastFailure } }: { destination: DestinationView }): ReactNode {
  if (gone) return <Badge tone="stop">Stopped</Badge>;
  if (lastFailure && lastFailure.time > (lastSuccess ?? "")) return <Badge tone="wait">Failing</Badge>;
  return lastSuccess ? <Badge tone="good">Working</Badge> : <Badge>Nothing sent yet</Badge>;
}

function DestinationRow({ destination }: { destination: DestinationView }): ReactNode {
  const { id, kind, host, groups, gone, backlog, lastSuccess, lastFailure } = destination;
  const title = groups ? `Slack for ${groups.map(({ name }) => name).join(", ")}` : KINDS[kind].title;
  const me = useMe();
  const test = useAct(() => client.call("testDestination", { id }));
  return (
    <div role="group" aria-label={title} className="flex flex-col gap-2.5 px-4 py-3">
      <div className="flex items-start justify-between gap-4">
        <p className="flex min-h-7 min-w-0 flex-wrap items-center gap-x-2">
          <span className="font-medium">{title}</span>
          <span className="wrap-anywhere text-muted">{host}</span>
          <Health destination={destination} />
        </p>
        {me.may("halt") && (
          <Button size="small" busy={test.isPending} onClick={() => test.mutate()}>
            Send a test
          </Button>
        )}
      </div>
      <Details>
        <LastAttempts lastSuccess={lastSuccess} lastFailure={lastFailure} />
        <Detail label="Waiting">{backlog === 0 ? "Nothing" : count(backlog, "message")}</Detail>
      </Details>
      {groups?.map(
        ({ name, people }) =>
          people === 0 && (
            <Notice key={name} tone="wait">
              Nobody is in the group {name}, so nothing waits for it.
            </Notice>
          ),
      )}
      {gone && <Notice tone="wait">It asked for no more messages. Sending resumes once a test arrives.</Notice>}
      {test.data && (
        <Notice tone={test.data.failure === null ? "good" : "stop"} role="status">
          {test.data.failure === null ? "The test arrived." : `The test failed. ${test.data.failure}`}
        </Notice>
      )}
      <Failure error={test.error} />
    </div>
  );
}
