import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { LongText } from "@/components/ui/long-text";
import { describeBehind, describePush, describeRemoval } from "@/lib/client/case-wording";
import type { Commits, Push, Removal } from "@/lib/schema/account";

const AT_FIRST = 5;

type ListProps = { lead: string; grave?: boolean; rows: ReactNode[]; total: number; noun: string };

function List({ lead, grave, rows, total, noun }: ListProps): ReactNode {
  return (
    <div className="divide-y overflow-hidden rounded-md border bg-page text-sm">
      <AgentText className={`block px-3 py-1.5 font-medium ${grave ? "text-stop" : ""}`} text={lead} />
      {rows.length > 0 && (
        <div className="py-1">
          <Capped items={rows} first={AT_FIRST} noun={noun}>
            {(row, index) => (
              <p key={index} className="px-3 py-0.5">
                {row}
              </p>
            )}
          </Capped>
          {total > rows.length && (
            <p className="px-3 py-0.5 text-muted">{(total - rows.length).toLocaleString("en")} more are not listed.</p>
          )}
        </div>
      )}
    </div>
  );
}

function CommitList({ commits, ...words }: { lead: string; grave?: boolean; commits: Commits }): ReactNode {
  const rows = commits.first.map(({ id, subject, author }) => (
    <span key={id} title={id}>
      <LongText text={subject} chars={120} lines={1} /> <AgentText className="ml-1 text-xs text-muted" text={author} />
    </span>
  ));
  return <List {...words} rows={rows} total={commits.count} noun="commit" />;
}

export function PushedCommits({ push, forced }: { push: Push; forced?: boolean }): ReactNode {
  return (
    <>
      <CommitList lead={describePush(push)} commits={push.sends} />
      {push.behind.count > 0 && <CommitList lead={describeBehind(push, forced)} grave={forced} commits={push.behind} />}
    </>
  );
}

export function RemovedFiles({ removal }: { removal: Removal }): ReactNode {
  const rows = removal.first.map((name) => <AgentText key={name} className="font-mono text-xs" text={name} />);
  return <List lead={describeRemoval(removal)} rows={rows} total={removal.count} noun="file" />;
}
