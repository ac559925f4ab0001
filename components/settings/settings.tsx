"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Bench } from "@/components/court/bench";
import { Seating } from "@/components/court/seating";
import { BrowserSwitch } from "@/components/notify/browser-switch";
import { Destinations } from "@/components/notify/destinations";
import { Page } from "@/components/ui/layout";
import { LinkTabs } from "@/components/ui/link-tabs";
import { AgentKeys } from "./agent-keys";
import { Connecting } from "./connecting";
import { Deployment } from "./deployment";
import { Invitations } from "./invitations";
import { People } from "./people";
import { Quorum } from "./quorum";
import { Upstreams } from "./upstreams";

const TABS = [
  { id: "people", label: "People", sections: [People, Invitations, Quorum] },
  { id: "agents", label: "Agents", sections: [AgentKeys, Upstreams, Connecting] },
  { id: "notifications", label: "Notifications", sections: [BrowserSwitch, Destinations] },
  { id: "models", label: "Models", sections: [Bench, Seating] },
  { id: "server", label: "Server", sections: [Deployment] },
] as const;

export function Settings(): ReactNode {
  const asked = useSearchParams().get("tab");
  const current = TABS.find(({ id }) => id === asked) ?? TABS[0];
  const tabs = TABS.map(({ id, label }) => ({ label, href: `/settings?tab=${id}`, current: id === current.id }));
  return (
    <Page title="Settings" lead="Who and what is connected.">
      <div className="-mt-3 border-b pb-2">
        <LinkTabs label="Settings" tabs={tabs} />
      </div>
      {current.sections.map((Part, index) => (
        <Part key={`${current.id}${index}`} />
      ))}
    </Page>
  );
}
