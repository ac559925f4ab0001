import type { ReactNode } from "react";
import { runHref } from "@/components/ui/hrefs";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import type { CaseFileView } from "@/lib/client/views/cases";

function Row({ label, note, children }: { label: string; note?: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-4 px-4 py-2.5 sm:grid-cols-[8rem_minmax(0,1fr)]">
      <dt className="text-sm leading-5.5 text-muted">
        {label}
        {note && <span className="text-xs max-sm:ml-2 sm:block">{note}</span>}
      </dt>
      <dd className="min-w-0">{children}</dd>
    </div>
  );
}

/** What led up to a call: what the person had asked, and what the agent said. */
export function Background({ file }: { file: CaseFileView }): ReactNode {
  const { asked = [], account } = file;
  return (
    <section aria-label="What led to it">
      <dl className="card divide-y overflow-hidden">
        {asked.length === 0 && (
          <Row label="The task">
            <span className="text-muted">Not known. The gate was not told what this agent was asked.</span>
          </Row>
        )}
        {asked.map(({ seq, text, length, trusted }, index) => (
          <Row
            key={seq}
            label={index === 0 ? "The task" : "Asked last"}
            note={trusted ? undefined : "An untrusted key’s claim"}
          >
            <LongText text={text} chars={index < asked.length - 1 ? 160 : 320} lines={3} prose />
            {length > text.length && (
              <Link href={runHref(file.case.run, seq)} className="link ml-2 text-sm">
                The rest is in the run
              </Link>
            )}
          </Row>
        ))}
        {account?.said && (
          <Row label="The agent said" note="(its own claim)">
            <q className="text-muted">
              <LongText text={account.said} chars={320} lines={3} prose />
            </q>
          </Row>
        )}
      </dl>
    </section>
  );
}
