import { useMutation } from "@tanstack/react-query";
import { History } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Hash } from "@/components/ui/hash";
import { Detail, Details, Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { Failure } from "@/components/ui/states";
import type { FileReplay } from "@/lib/client/case-replay";
import { describeReplay, differencesIn, isAlarming } from "@/lib/client/case-replay-text";
import type { CaseFileView } from "@/lib/client/views/cases";

export function CaseReplay({ file }: { file: CaseFileView }): ReactNode {
  const replay = useMutation({
    mutationFn: async () => {
      // The core is large, and most readers of a case never replay it.
      const { replayFile } = await import("@/lib/client/case-replay");
      return Promise.all([replayFile(client, file, "then"), replayFile(client, file, "today")]);
    },
  });
  const [then, today] = replay.data ?? [];
  if (file.withheld) return null;
  const button = (
    <Button busy={replay.isPending} onClick={() => replay.mutate()}>
      <History />
      Replay in this browser
    </Button>
  );
  return (
    <Section title="Replay" lead="Decide it again from its recorded evidence." actions={button}>
      <Failure error={replay.error} />
      {then && today && (
        <div className="card divide-y *:px-4 *:py-3">
          <Result title="Under the constitution of that day" replay={then} />
          {today.constitution === then.constitution ? (
            <p className="text-sm text-muted">That constitution is still in force.</p>
          ) : (
            <Result title="Under today's constitution" replay={today} />
          )}
        </div>
      )}
    </Section>
  );
}

function Result({ title, replay }: { title: string; replay: FileReplay }): ReactNode {
  const [answer, ...more] = describeReplay(replay);
  const tone = isAlarming(replay) ? "stop" : replay.outcome === "identical" ? "good" : "neutral";
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center justify-between gap-x-4 text-sm">
        <h3 className="font-medium">{title}</h3>
        <Hash value={replay.constitution} label="constitution" />
      </div>
      <Notice tone={tone} role="status">
        <p className="font-medium">{answer}</p>
        {more.map((sentence) => (
          <p key={sentence}>
            <AgentText text={sentence} />
          </p>
        ))}
      </Notice>
      {differencesIn(replay).map(({ field, recorded, replayed }) => (
        <div key={field}>
          <h4 className="font-mono text-xs leading-6">{field}</h4>
          <Details>
            <Detail label="Recorded">
              <LongText text={recorded} />
            </Detail>
            <Detail label="Replayed">
              <LongText text={replayed} />
            </Detail>
          </Details>
        </div>
      ))}
    </div>
  );
}
