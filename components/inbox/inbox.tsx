"use client";

import { OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { useTotalHalt } from "@/components/halts/total-halt";
import { HaltDialog } from "@/components/halts/halt-dialog";
import { StandingHalts } from "@/components/halts/standing-halts";
import { PendingMotions } from "@/components/motions/pending-motions";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/layout";
import { Holds } from "./holds";
import { RecentCases } from "./recent-cases";

export function Inbox(): ReactNode {
  const me = useMe();
  const stopped = useTotalHalt() !== undefined;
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
      actions={
        me.may("halt") && !stopped && <HaltDialog trigger={stop} title="Stop every agent" scopes={[{ kind: "all" }]} />
      }
    >
      <StandingHalts />
      <Holds />
      <PendingMotions />
      <RecentCases />
    </Page>
  );
}
