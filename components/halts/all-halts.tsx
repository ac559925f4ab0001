import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { Capped } from "@/components/ui/capped";
import { Section } from "@/components/ui/layout";
import { Loaded } from "@/components/ui/states";
import { HaltRow } from "./halt-row";

const GROUPS = [
  { title: "Standing halts", retracted: false, none: "No halt stands." },
  { title: "Retracted halts", retracted: true, none: "No halt has been retracted." },
];

export function AllHalts(): ReactNode {
  const query = useAnswer("listHalts", { query: { retracted: "true" } });
  return (
    <Loaded query={query}>
      {({ halts }) =>
        GROUPS.map(({ title, retracted, none }) => {
          const group = halts.filter((halt) => (halt.retracted !== null) === retracted);
          return (
            <Section key={title} title={title}>
              <div className="card divide-y overflow-hidden">
                {group.length === 0 && <p className="px-4 py-6 text-center text-sm text-muted">{none}</p>}
                <Capped items={group} first={20} noun="halt">
                  {(halt) => <HaltRow key={halt.id} halt={halt} />}
                </Capped>
              </div>
            </Section>
          );
        })
      }
    </Loaded>
  );
}
