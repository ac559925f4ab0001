import { useMemo, type ReactNode } from "react";
import { useMe } from "@/components/session/session";
import { entryHref } from "@/components/ui/hrefs";
import { describeEntry } from "@/components/chain/entry-title";
import { AgentText } from "@/components/ui/agent-text";
import { Disclosure } from "@/components/ui/disclosure";
import { Hash } from "@/components/ui/hash";
import { JsonView } from "@/components/ui/json-view";
import { Detail, Details, Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { Moment } from "@/components/ui/time";
import { bindingHearingIn, hashesIn, WITHHELD } from "@/lib/client/case-file";
import { pathOf } from "@/lib/client/client";
import type { CaseFileView } from "@/lib/client/views/cases";
import { hashAction } from "@/lib/schema/action";
import { hashBlob } from "@/lib/log/entry";

export function CaseRecord({ file }: { file: CaseFileView }): ReactNode {
  const { action, evidence, decision, call, entries } = file;
  const hearing = file.case.court?.state === "heard" ? bindingHearingIn(file) : undefined;
  const isCall = entries.some(({ entry }) => entry.redeemed);
  const hashes = useMemo(() => {
    const shown = hashesIn(file);
    return {
      Action: action.salt ? hashAction(evidence.value.action, action.salt) : action.hash,
      ...(isCall
        ? { Call: call ? hashBlob(call) : shown.evidence }
        : { Decision: shown.decision, Evidence: shown.evidence }),
      ...(hearing && { Hearing: hashBlob(hearing) }),
      Constitution: evidence.value.constitution,
    };
  }, [file, action, evidence, call, isCall, hearing]);
  const { seesEverything } = useMe();
  const Row = seesEverything ? Link : "span";
  const download = seesEverything && (
    <a
      className="link text-sm"
      download={`${file.case.id}.jsonl`}
      href={pathOf("exportBundle", { query: { case: file.case.id } })}
    >
      Download the bundle
    </a>
  );
  return (
    <Section title="Record" lead={file.withheld && WITHHELD} actions={download}>
      <Disclosure summary="Ids, hashes and ledger entries">
        <div className="-m-3 divide-y">
          <div className="grid gap-x-8 gap-y-4 px-4 py-3 sm:grid-cols-2">
            <div>
              <h3 className="mb-1.5 text-sm font-medium">
                {isCall ? "What its entry names" : "What a signature covers"}
              </h3>
              <Details>
                {Object.entries(hashes).map(([label, hash]) => (
                  <Detail key={label} label={label}>
                    <Hash value={hash} />
                  </Detail>
                ))}
              </Details>
            </div>
            <div>
              <h3 className="mb-1.5 text-sm font-medium">What the core decided</h3>
              <Details>
                <Detail label="Verdict">
                  <code className="font-mono text-xs">{decision.value.verdict}</code>
                </Detail>
                <Detail label="Risk">{decision.value.risk}</Detail>
                <Detail label="Pack">
                  {decision.value.pack ??
                    (decision.value.kind ? "None: the tool was guessed" : "None describes this tool")}
                </Detail>
                <Detail label="Role">
                  <AgentText text={file.case.role} />
                </Detail>
                <Detail label="Case">
                  <Hash value={file.case.id} label="case id" />
                </Detail>
                <Detail label="Run">
                  <Hash value={evidence.value.run} label="run id" />
                </Detail>
              </Details>
            </div>
          </div>
          <ol aria-label="Entries" className="py-1.5">
            {entries.map(({ entry }) => (
              <li key={entry.seq}>
                <Row
                  href={entryHref(entry.seq)}
                  className="flex flex-wrap items-baseline gap-x-3 px-4 py-1 text-sm -outline-offset-2 hover:bg-sunken/60"
                >
                  <span className="min-w-8 font-mono text-xs text-muted">#{entry.seq}</span>
                  <span className="flex-1 whitespace-nowrap">{describeEntry(entry)}</span>
                  <span className="text-xs text-muted">
                    <Moment time={entry.time} />
                  </span>
                </Row>
              </li>
            ))}
          </ol>
          <div className="px-4 py-2">
            <Disclosure summary="Recorded evidence, as JSON">
              <JsonView value={evidence} />
            </Disclosure>
            {file.background && (
              <Disclosure summary="What else the court saw, as JSON">
                <JsonView value={file.background} />
              </Disclosure>
            )}
            <Disclosure summary="Decision, as JSON">
              <JsonView value={decision} />
            </Disclosure>
          </div>
        </div>
      </Disclosure>
    </Section>
  );
}
