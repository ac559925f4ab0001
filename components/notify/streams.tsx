import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useMe } from "@/components/session/session";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Snippet } from "@/components/ui/copy";
import { FormDialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { Detail, Details, Section } from "@/components/ui/layout";
import { Loaded } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { count } from "@/lib/base/text";
import type { StreamView } from "@/lib/client/routes/streams";
import { LastAttempts } from "./last-attempts";

const POLL_MS = 3000;
const KINDS = {
  "stream-webhook": {
    title: "Stream to a webhook",
    setting: `export COUNTERSIGN_STREAM_URL='YOUR-ENDPOINT-URL'
export COUNTERSIGN_WEBHOOK_SECRET="whsec_$(openssl rand -base64 32)"`,
  },
  "stream-otlp": {
    title: "Stream to OpenTelemetry",
    setting: "export COUNTERSIGN_STREAM_OTLP=on\nexport OTEL_EXPORTER_OTLP_ENDPOINT='YOUR-COLLECTOR-URL'",
  },
};

export function Streams(): ReactNode {
  // A delivery is no ledger entry, so live updates do not tell of it.
  const query = useQuery({
    queryKey: ["listStreams"],
    queryFn: () => client.call("listStreams"),
    refetchInterval: POLL_MS,
  });
  return (
    <Section title="Streams" lead="Every entry of the ledger, in order. It retries until the receiver has it.">
      <Loaded query={query}>
        {({ streams }) => (
          <>
            <div className="card divide-y overflow-hidden text-sm">
              {streams.length === 0 && <p className="px-4 py-3 text-muted">No stream is set.</p>}
              {streams.map((stream) => (
                <StreamRow key={stream.id} stream={stream} />
              ))}
            </div>
            {Object.entries(KINDS)
              .filter(([id]) => !streams.some((stream) => stream.id === id))
              .map(([id, { title, setting }]) => (
                <Snippet key={id} label={title} text={setting} />
              ))}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Health({ stream: { lastSuccess, lastFailure } }: { stream: StreamView }): ReactNode {
  if (lastFailure && lastFailure.time >= (lastSuccess ?? "")) return <Badge tone="wait">Failing</Badge>;
  return lastSuccess ? <Badge tone="good">Working</Badge> : <Badge>Nothing sent yet</Badge>;
}

function StreamRow({ stream }: { stream: StreamView }): ReactNode {
  const { id, host, next, behind, waitingSince, lastSuccess, lastFailure } = stream;
  const me = useMe();
  return (
    <div role="group" aria-label={KINDS[id].title} className="flex flex-col gap-2.5 px-4 py-3">
      <div className="flex items-start justify-between gap-4">
        <p className="flex min-h-7 min-w-0 flex-wrap items-center gap-x-2">
          <span className="font-medium">{KINDS[id].title}</span>
          <span className="wrap-anywhere text-muted">{host}</span>
          <Health stream={stream} />
        </p>
        {me.may("govern") && (
          <FormDialog
            trigger={<Button size="small">Restart…</Button>}
            title="Restart the stream"
            lead="It goes on from this entry at once. An earlier one sends entries again, and a later one leaves some out."
            submit="Restart"
            act={(field) => client.call("restartStream", { id, body: { from: Number(field("from")) } })}
          >
            <TextField
              label="From entry"
              name="from"
              type="number"
              required
              min={0}
              hint={`The next is ${next}. The ledger starts at 0.`}
            />
          </FormDialog>
        )}
      </div>
      <Details>
        <Detail label="Next entry">{next}</Detail>
        <Detail label="Waiting">
          {waitingSince ? (
            <>
              {count(behind, "entry", "entries")}, the oldest from <Ago time={waitingSince} />
            </>
          ) : (
            "Nothing"
          )}
        </Detail>
        <LastAttempts lastSuccess={lastSuccess} lastFailure={lastFailure} />
      </Details>
    </div>
  );
}
