"use client";

import { BellOff } from "lucide-react";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { AllHalts } from "@/components/halts/all-halts";
import { useMe } from "@/components/session/session";
import { useTabs } from "@/components/frame/tabs";
import { buttonClass } from "@/components/ui/button";
import { Hash } from "@/components/ui/hash";
import { Page } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LinkTabs } from "@/components/ui/link-tabs";
import { Loaded } from "@/components/ui/states";
import { Together } from "@/components/ui/together";
import { Waivers } from "@/components/waivers/waivers";
import { Amendments } from "./amendments";
import { Packs } from "./packs";
import { Principles } from "./principles";
import { ProposeDialog } from "./propose-dialog";
import { Sentinel } from "./sentinel";
import { TierLadder } from "./tier-ladder";

const PARTS = {
  principles: Principles,
  tiers: TierLadder,
  sentinel: Sentinel,
  packs: Packs,
  amendments: Amendments,
  waivers: Waivers,
  halts: AllHalts,
};

export function Constitution(): ReactNode {
  const me = useMe();
  const query = useAnswer("getConstitution");
  const others = [useAnswer("listMotions")];
  const { current, tabs } = useTabs("/constitution");
  const Part = PARTS[current];
  const lead = (
    <>
      <span className="mr-2">Which rules apply.</span>
      <span className="inline-block min-w-28">
        {query.data && <Hash value={query.data.hash} label="the constitution’s hash" />}
      </span>
    </>
  );
  return (
    <Page
      title="Constitution"
      lead={lead}
      actions={
        <>
          <Link href="/interruptions" className={buttonClass("quiet")}>
            <BellOff />
            What interrupts most
          </Link>
          {me.may("propose") && <ProposeDialog />}
        </>
      }
    >
      <div className="-mt-3 border-b pb-2">
        <LinkTabs label="Constitution" tabs={tabs} />
      </div>
      <Together queries={others}>
        <Loaded query={query}>{(constitution) => <Part constitution={constitution} />}</Loaded>
      </Together>
    </Page>
  );
}
