import type { ReactNode } from "react";
import { lineDiff } from "@/components/diff/line-diff";
import { TextDiff } from "@/components/diff/text-diff";
import { AgentText } from "@/components/ui/agent-text";
import { Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { own, type Json, type JsonObject } from "@/lib/base/json";
import { changedIn } from "@/lib/client/correction";
import type { CaseFileView } from "@/lib/client/views/cases";

/** An argument as a person reads and types it. */
export const textOf = (value: Json = ""): string =>
  typeof value === "string" ? value : JSON.stringify(value, null, 2);

export function ChangedArguments({ before, after }: { before: JsonObject; after: JsonObject }): ReactNode {
  return (
    <div className="card divide-y overflow-hidden">
      {Object.entries(changedIn(before, after)).map(([name, value]) => (
        <div key={name}>
          <AgentText className="block px-4 py-1.5 font-mono text-xs text-muted" text={name} />
          <TextDiff blocks={lineDiff(`${textOf(own(before, name))}\n`, `${textOf(value)}\n`)} />
        </div>
      ))}
    </div>
  );
}

/** How a case hangs together with the one that it was made from, or that took its place. */
export function Correction({ file }: { file: CaseFileView }): ReactNode {
  const { correctedAs, closed } = file.case;
  const { correction, action } = file.evidence.value;
  const first = correction && (
    <Link href={`/cases/${correction.case}`} className="link text-sm">
      See the case before
    </Link>
  );
  return (
    <>
      {correctedAs && (
        <Notice>
          <AgentText text={closed?.by?.name ?? "A person"} /> changed this action.{" "}
          <Link href={`/cases/${correctedAs}`} className="link font-medium">
            Open the changed one
          </Link>
        </Notice>
      )}
      {correction && (
        <Section
          title="What was changed"
          lead={<AgentText text={`${correction.by.name} changed what the agent had proposed.`} />}
          actions={first}
        >
          <ChangedArguments before={correction.proposed} after={action.args} />
        </Section>
      )}
    </>
  );
}
