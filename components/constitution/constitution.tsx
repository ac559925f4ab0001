"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { AllHalts } from "@/components/halts/all-halts";
import { useMe } from "@/components/session/session";
import { Hash } from "@/components/ui/hash";
import { Page } from "@/components/ui/layout";
import { LinkTabs } from "@/components/ui/link-tabs";
import { Loaded } from "@/components/ui/states";
import { Waivers } from "@/components/waivers/waivers";
import { Amendments } from "./amendments";
import { Packs } from "./packs";
import { Principles } from "./principles";
import { ProposeDialog } from "./propose-dialog";
import { Sentinel } from "./sentinel";
import { TierLadder } from "./tier-ladder";

const TABS = [
  { id: "principles", label: "Principles", Part: Principles },
  { id: "tiers", label: "Tiers", Part: TierLadder },
  { id: "sentinel", label: "Sentinel", Part: Sentinel },
  { id: "packs", label: "Packs", Part: Packs },
  { id: "amendments", label: "Amendments", Part: Amendments },
  { id: "waivers", label: "Waivers", Part: Waivers },
  { id: "halts", label: "Halts", Part: AllHalts },
] as const;

export function Constitution(): ReactNode {
  const me = useMe();
  const query = useAnswer("getConstitution");
  const asked = useSearchParams().get("tab");
  const current = TABS.find(({ id }) => id === asked) ?? TABS[0];
  const tabs = TABS.map(({ id, label }) => ({ label, href: `/constitution?tab=${id}`, current: id === current.id }));
  const lead = (
    <>
      <span className="mr-2">Which rules apply.</span>
      {query.data && <Hash value={query.data.hash} label="the constitution’s hash" />}
    </>
  );
  return (
    <Page title="Constitution" lead={lead} actions={me.may("propose") && <ProposeDialog />}>
      <div className="-mt-3 border-b pb-2">
        <LinkTabs label="Constitution" tabs={tabs} />
      </div>
      <Loaded query={query}>{(constitution) => <current.Part constitution={constitution} />}</Loaded>
    </Page>
  );
}
