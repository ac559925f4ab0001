import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useServerNow } from "@/components/api/clock";
import { useAct, useAnswer } from "@/components/api/queries";
import { BriefFiles, ClaimBadge } from "@/components/diff/actual-file";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { CommandLine } from "@/components/ui/command-line";
import { Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { oneLine } from "@/components/ui/one-line";
import { Failure } from "@/components/ui/states";
import { Ago } from "@/components/ui/time";
import { WhoseLine } from "@/components/ui/whose";
import { canUndo, LOSS_TITLE } from "@/lib/client/changes";
import type { LossView } from "@/lib/client/views/cases";

export function Losses(): ReactNode {
  const { data, error, refetch } = useAnswer("listLosses");
  if (!data) return <Failure error={error} retry={refetch} />;
  if (data.losses.length === 0) return null;
  return (
    <Section
      title={LOSS_TITLE}
      lead="Nothing predicted it. Undo it on the agent’s machine, or dismiss it if it was meant."
    >
      <ul className="card divide-y">
        {data.losses.map((loss) => (
          <LossRow key={loss.case.id} loss={loss} />
        ))}
      </ul>
      {data.more && <p className="text-sm text-muted">There are more. They appear as these are undone or dismissed.</p>}
    </Section>
  );
}

function LossRow({
  loss: {
    case: { id, says, changes, ...whose },
    time,
    workspace,
    count,
    files,
  },
}: {
  loss: LossView;
}): ReactNode {
  const me = useMe();
  const now = useServerNow();
  const dismiss = useAct(() => client.call("dismissLoss", { id }));
  return (
    <li className="flex gap-3 px-4 py-3">
      <TriangleAlert className="mt-0.75 text-stop" />
      <div className="flex min-w-0 flex-1 items-start gap-x-6 gap-y-2 max-sm:flex-col">
        <div className="flex max-w-full min-w-0 flex-1 flex-col items-start gap-1">
          <Link href={`/cases/${id}`} className="link font-medium">
            <AgentText text={oneLine(says)} />
          </Link>
          <p className="text-sm text-muted">
            <WhoseLine of={{ ...whose, project: null }} />, <Ago time={time} />
            {workspace && (
              <>
                , in <AgentText className="font-mono text-xs" text={oneLine(workspace, 120)} />
              </>
            )}
          </p>
          {changes?.untrusted && <ClaimBadge />}
          <div>
            <BriefFiles files={files} total={count} isLosses />
          </div>
          {canUndo(changes, now) ? (
            <CommandLine label="the command to undo this case" text={`countersign undo ${id}`} />
          ) : (
            <p className="text-sm">It cannot be undone.</p>
          )}
          <Failure error={dismiss.error} />
        </div>
        {me.may("approve") && (
          <Button busy={dismiss.isPending} onClick={() => dismiss.mutate()}>
            Dismiss
          </Button>
        )}
      </div>
    </li>
  );
}
