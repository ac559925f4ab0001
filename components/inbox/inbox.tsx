"use client";

import { OctagonX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { useTotalHalt } from "@/components/halts/total-halt";
import { StopEverything } from "@/components/halts/halt-dialog";
import { StandingHalts } from "@/components/halts/standing-halts";
import { PendingMotions } from "@/components/motions/pending-motions";
import { useMe } from "@/components/session/session";
import { NewProviderKeys } from "@/components/settings/single-sign-on";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/layout";
import { Together } from "@/components/ui/together";
import { LiveWaivers } from "@/components/waivers/waivers";
import { Holds } from "./holds";
import { Losses } from "./losses";
import { NewerPacks } from "./newer-packs";
import { RecentCases } from "./recent-cases";
import { useHoldCount, useHolds } from "@/components/api/use-holds";

export function Inbox(): ReactNode {
  const me = useMe();
  const stopped = useTotalHalt() !== undefined;
  const asked = useSearchParams().get("holds");
  const which = asked === "mine" || asked === "all" ? asked : me.holds;
  const { query, total } = useHolds(which);
  const queries = [
    useAnswer("listHalts"),
    query,
    useHoldCount("all"),
    useAnswer("listMotions"),
    useAnswer("listNewerPacks"),
    useAnswer("listLosses"),
    useAnswer("listWaivers"),
  ];
  const stop = (
    <Button look="stop">
      <OctagonX />
      Stop everything
    </Button>
  );
  return (
    <Page
      title="Inbox"
      lead="What waits for a person."
      actions={me.haltsAll && !stopped && <StopEverything trigger={stop} />}
    >
      <Together queries={queries}>
        <StandingHalts />
        {/* A hold expires long before a copy does, so it comes first. */}
        {total === 0 && <Losses />}
        <Holds which={which} />
        {total > 0 && <Losses />}
        <PendingMotions only={({ type }) => type !== "amend" || me.kind !== "member"} />
        <NewProviderKeys />
        {me.kind !== "member" && <NewerPacks />}
        <LiveWaivers />
        <RecentCases />
      </Together>
    </Page>
  );
}
