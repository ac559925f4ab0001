"use client";

import type { ReactNode } from "react";
import { useAnswers } from "@/components/api/queries";
import { Bench } from "@/components/court/bench";
import { Seating } from "@/components/court/seating";
import { BrowserSwitch } from "@/components/notify/browser-switch";
import { Destinations } from "@/components/notify/destinations";
import { Devices } from "@/components/notify/devices";
import { Streams } from "@/components/notify/streams";
import { useMe } from "@/components/session/session";
import { useTabs } from "@/components/frame/tabs";
import { Page } from "@/components/ui/layout";
import { LinkTabs } from "@/components/ui/link-tabs";
import { Together } from "@/components/ui/together";
import { AgentKeys } from "./agent-keys";
import { Connecting } from "./connecting";
import { Deployment } from "./deployment";
import { Invitations } from "./invitations";
import { LegalHolds } from "./legal-holds";
import { People } from "./people";
import { Quorum } from "./quorum";
import { Retention } from "./retention";
import { SingleSignOn } from "./single-sign-on";
import { Upstreams } from "./upstreams";

const VIEWS = {
  people: { sections: [People, Invitations, Quorum, SingleSignOn], reads: ["listPeople"] },
  agents: { sections: [AgentKeys, Upstreams, Connecting], reads: ["listAgents", "listUpstreams", "getInstance"] },
  notifications: { sections: [Devices, BrowserSwitch, Destinations, Streams], reads: [] },
  models: { sections: [Bench, Seating], reads: ["getCourt"] },
  retention: { sections: [Retention, LegalHolds], reads: ["getRetention"] },
  server: { sections: [Deployment], reads: ["getInstance", "getKeys", "listPeople"] },
} as const;

/** These draw on the whole ledger. */
const WHOLE: (() => ReactNode)[] = [Destinations, Streams];

export function Settings(): ReactNode {
  const me = useMe();
  const { current, tabs } = useTabs("/settings", me);
  const { sections, reads } = VIEWS[current];
  const queries = useAnswers(reads);
  return (
    <Page title="Settings" lead="Who and what is connected.">
      <div className="-mt-3 border-b pb-2">
        <LinkTabs label="Settings" tabs={tabs} />
      </div>
      <Together queries={queries}>
        {sections
          .filter((part) => me.seesEverything || !WHOLE.includes(part))
          .map((Part, index) => (
            <Part key={`${current}${index}`} />
          ))}
      </Together>
    </Page>
  );
}
