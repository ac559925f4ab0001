import { Gavel, Package } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Capped } from "@/components/ui/capped";
import { Disclosure } from "@/components/ui/disclosure";
import { Hash } from "@/components/ui/hash";
import { Section } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Empty } from "@/components/ui/states";
import { EffectBadge } from "@/components/ui/status-badge";
import type { ConstitutionView } from "@/lib/client/views/constitution";
import type { Consequence } from "@/lib/schema/decision";
import { RuleRow } from "./rule-row";

type Line = { id: string; effect: Consequence; because: string; applies: string; test: string };

function linesOf({ rules, invariants }: ConstitutionView["packs"][number]): Line[] {
  return [
    ...rules.map(({ id, then, because, when, tools, roles, approvals }) => ({
      id,
      effect: then,
      because,
      applies: `${approvals > 1 ? `Needs ${approvals} people. ` : ""}On ${tools?.join(", ") ?? "every tool"}${roles ? ` by ${roles.join(", ")}` : ""}, when…`,
      test: when,
    })),
    ...invariants.map(({ id, because, must }): Line => {
      return { id, effect: "deny", because, applies: "An invariant. After every action…", test: must };
    }),
  ];
}

function demandsOf({ hears, providers, fallback }: ConstitutionView["packs"][number]["court"]): string {
  return [
    hears.length > 0 && `It sends ${hears.includes("*") ? "every hold" : `holds by ${hears.join(", ")}`} to court.`,
    providers === 1 && "One of the court’s opponents must be a model.",
    providers === 2 && "The court’s opponents must come from two model providers.",
    !fallback && "No rule-based seat may stand in for a model.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function Packs({ constitution: { packs } }: { constitution: ConstitutionView }): ReactNode {
  if (packs.length === 0) {
    return (
      <Empty icon={Package} title="No pack is in force">
        Propose an amendment to add one.
      </Empty>
    );
  }
  return packs.map((pack) => {
    const lines = linesOf(pack);
    const demands = demandsOf(pack.court);
    return (
      <Section
        key={pack.name}
        title={pack.name}
        lead={pack.about && <AgentText text={pack.about} prose />}
        actions={<Hash value={pack.hash} label="the pack’s hash" />}
      >
        <div className="card divide-y overflow-hidden">
          {lines.length === 0 && (
            <p className="px-4 py-3 text-sm text-muted">It has no rules or invariants of its own.</p>
          )}
          <Capped items={lines} first={30} noun="rule">
            {({ id, effect, because, applies, test }, index) => (
              <RuleRow key={index} id={id} wide>
                <p className="flex gap-2 leading-5.5">
                  <EffectBadge effect={effect} />
                  <AgentText className="min-w-0" text={because} prose />
                </p>
                <Disclosure summary={<AgentText className="min-w-0 text-xs" text={applies} />}>
                  <code className="font-mono text-xs leading-5">
                    <LongText text={test.trim()} chars={2000} lines={20} />
                  </code>
                </Disclosure>
              </RuleRow>
            )}
          </Capped>
          {demands && (
            <p className="flex gap-2 px-4 py-3 text-sm">
              <Gavel className="mt-0.5 text-muted" />
              <AgentText className="min-w-0" text={demands} />
              <Link href="/roles?tab=court" className="link ml-auto h-fit whitespace-nowrap">
                See the seats
              </Link>
            </p>
          )}
          <div className="px-4 py-2">
            <Disclosure summary="Source">
              <div className="font-mono text-xs leading-5">
                <LongText text={pack.source} chars={20_000} lines={400} />
              </div>
            </Disclosure>
          </div>
        </div>
      </Section>
    );
  });
}
