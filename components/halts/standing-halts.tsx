import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { Capped } from "@/components/ui/capped";
import { Section } from "@/components/ui/layout";
import { Failure } from "@/components/ui/states";
import { HaltRow } from "./halt-row";

export function StandingHalts(): ReactNode {
  const { data, error, refetch } = useAnswer("listHalts");
  if (!data) return <Failure error={error} retry={refetch} />;
  if (data.halts.length === 0) return null;
  return (
    <Section title="Standing halts" lead="Each stands until its retraction is signed.">
      <div className="card divide-y overflow-hidden">
        <Capped items={data.halts} first={5} noun="halt">
          {(halt) => <HaltRow key={halt.id} halt={halt} />}
        </Capped>
      </div>
    </Section>
  );
}
