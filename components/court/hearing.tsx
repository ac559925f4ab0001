import type { ReactNode } from "react";
import { PanelChart } from "@/components/charts/panel-chart";
import { AgentText } from "@/components/ui/agent-text";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { SEAT_TITLES, type Hearing, type Objection } from "@/lib/schema/hearing";
import { count } from "@/lib/base/text";
import { Exchange } from "./exchange";

/** A hearing: what went wrong in it, the argument, and who sat. Small objections that were overruled are folded away. */
export function HearingRecord({ hearing }: { hearing: Hearing }): ReactNode {
  const { objections, rulings, panel, faults } = hearing;
  const rulingOn = ({ id }: Objection): Hearing["rulings"][number] | undefined =>
    rulings.find(({ objection }) => objection === id);
  const isSlight = (one: Objection): boolean =>
    rulingOn(one)?.upheld === false && !one.veto && ["low", "medium"].includes(one.severity);
  const slight = objections.every(isSlight) ? [] : objections.filter(isSlight);
  const exchanges = (shown: Objection[]): ReactNode =>
    shown.map((objection) => (
      <Exchange
        key={objection.id}
        objection={objection}
        ruling={rulingOn(objection)}
        opponent={panel.find(({ seat }) => seat === objection.seat)}
        judge={panel.find(({ seat }) => seat === "judge")}
      />
    ));
  return (
    <div className="flex min-w-0 flex-col gap-2.5">
      {faults.length > 0 && (
        <Notice tone="stop">
          <strong className="font-semibold">The audit failed.</strong>
          <ul>
            {faults.map((fault, index) => (
              <li key={index}>
                <AgentText text={fault} />
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {panel.map(
        ({ seat, failure, fallback }) =>
          failure &&
          fallback && (
            <Notice key={seat} tone="wait">
              <strong className="font-semibold">The {SEAT_TITLES[seat].toLowerCase()} failed.</strong> {failure.message}{" "}
              A rule-based seat stood in.
            </Notice>
          ),
      )}
      {objections.length > 0 && (
        <ol aria-label="Objections" className="card divide-y overflow-hidden">
          {exchanges(objections.filter((one) => !slight.includes(one)))}
        </ol>
      )}
      {slight.length > 0 && (
        <Disclosure summary={`${count(slight.length, "lesser objection")}, overruled`}>
          <ol className="card divide-y overflow-hidden">{exchanges(slight)}</ol>
        </Disclosure>
      )}
      <Disclosure summary="Who sat">
        <PanelChart panel={panel} />
      </Disclosure>
    </div>
  );
}
