import { useSearchParams } from "next/navigation";
import type { Tab } from "@/components/ui/link-tabs";
import { isOffered, type Reader } from "./destinations";

/** The views of each page that has several, by their `?tab=`. The first is shown when the address names none. */
const TABS = {
  "/overview": { people: "By person", agents: "By agent", projects: "By project" },
  "/ledger": { entries: "Entries", checkpoints: "Checkpoints" },
  "/roles": { grants: "Granted and used", history: "History", court: "The court" },
  "/constitution": {
    principles: "Principles",
    tiers: "Tiers",
    sentinel: "Sentinel",
    packs: "Packs",
    amendments: "Amendments",
    waivers: "Waivers",
    halts: "Halts",
  },
  "/settings": {
    people: "People",
    agents: "Agents",
    notifications: "Notifications",
    models: "Models",
    retention: "Retention",
    server: "Server",
  },
};
type TabbedPage = keyof typeof TABS;
type TabId<Page extends TabbedPage> = keyof (typeof TABS)[Page];

export function tabsOf(page: string, reader?: Reader): { id: string; label: string; href: string }[] {
  const labels = (TABS as Partial<Record<string, Record<string, string>>>)[page] ?? {};
  return Object.entries(labels)
    .map(([id, label]) => ({ id, label, href: `${page}?tab=${id}` }))
    .filter(({ href }) => !reader || isOffered(href, reader));
}

export function useTabs<Page extends TabbedPage>(
  page: Page,
  reader?: Reader,
): { current: TabId<Page>; tabs: (Tab & { id: string })[] } {
  const asked = useSearchParams().get("tab");
  const all = tabsOf(page, reader);
  const current = (all.find(({ id }) => id === asked) ?? all[0])?.id;
  return { current: current as TabId<Page>, tabs: all.map((tab) => ({ ...tab, current: tab.id === current })) };
}
