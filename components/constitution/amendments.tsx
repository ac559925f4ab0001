import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { SourceDiff } from "@/components/diff/source-diff";
import { Changes } from "@/components/motions/changes";
import { PendingMotions } from "@/components/motions/pending-motions";
import { Disclosure } from "@/components/ui/disclosure";
import { Section } from "@/components/ui/layout";
import { Loaded } from "@/components/ui/states";
import type { ConstitutionView } from "@/lib/client/views/constitution";
import { History } from "./history";

function Sources({ seq, pack }: { seq: number; pack: string }): ReactNode {
  const query = useAnswer("getAmendmentSources", { id: String(seq) });
  return <Loaded query={query}>{(versions) => <SourceDiff name={pack} {...versions} />}</Loaded>;
}

export function Amendments({ constitution }: { constitution: ConstitutionView }): ReactNode {
  return (
    <>
      <PendingMotions only={({ type }) => type === "amend"} />
      <Section
        title="History"
        lead="What only tightens applies on its author’s signature. The rest takes the governance quorum."
      >
        <History revision={constitution.revision}>
          {({ seq, pack, changes, act }) => (
            <>
              {changes ? (
                <Changes changes={changes} first={act === "shipped" ? 0 : 8} />
              ) : (
                <p className="text-sm text-muted">
                  A pack of that time can no longer be read, so only the source is compared.
                </p>
              )}
              <Disclosure summary="Source, line by line">
                <Sources seq={seq} pack={pack} />
              </Disclosure>
            </>
          )}
        </History>
      </Section>
    </>
  );
}
