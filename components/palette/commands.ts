import {
  ArrowRight,
  CirclePause,
  Keyboard,
  KeyRound,
  Monitor,
  Moon,
  OctagonX,
  Search,
  Sun,
  UserPlus,
  type LucideIcon,
} from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useHolds } from "@/components/api/use-holds";
import { useTotalHalt } from "@/components/halts/total-halt";
import { entryHref } from "@/components/ui/hrefs";
import { searchHref } from "@/components/search/address";
import { useMe } from "@/components/session/session";
import { destinationsFor } from "@/components/frame/destinations";
import { tabsOf } from "@/components/frame/tabs";
import { chooseTheme } from "@/components/frame/theme";
import { oneLine } from "@/components/ui/one-line";
import { MAX_SEARCH_CHARS } from "@/lib/client/routes/search-filter";
import { CONTROL_NAMES, CONTROLS, findControl } from "./controls";
import { matches } from "./matching";
import { pastedIn } from "./pasted";

export type DialogName = "stop" | "invite" | "agentKey" | "shortcuts";
export type Command = {
  id: string;
  label: string;
  icon: LucideIcon;
  keys?: string;
  /** Other words that find it. */
  also?: string;
  /** Left out until something is typed. */
  isMinor?: boolean;
  run: () => void;
};
export type Group = { title: string; items: Command[] };

const HOLDS_SHOWN = { atFirst: 3, whenTyped: 8 };

function useActions(open: (dialog: DialogName) => void): Command[] {
  const me = useMe();
  const isStopped = useTotalHalt() !== undefined;
  const opens = (id: DialogName): Pick<Command, "id" | "run"> => ({ id, run: () => open(id) });
  const themes = [["light", Sun] as const, ["dark", Moon] as const, ["system", Monitor] as const];
  return [
    me.haltsAll && !isStopped && { ...opens("stop"), label: "Stop everything…", icon: OctagonX, also: "halt" },
    me.may("govern") && { ...opens("invite"), label: "Invite someone…", icon: UserPlus, also: "person people" },
    me.may("connect") && { ...opens("agentKey"), label: "Create an agent key…", icon: KeyRound, also: "connect" },
    { ...opens("shortcuts"), label: "Keyboard shortcuts", icon: Keyboard, keys: "?", also: "help" },
    ...themes.map(([id, icon]) => ({
      id,
      label: `Use the ${id} theme`,
      icon,
      isMinor: true,
      run: () => chooseTheme(id),
    })),
  ].filter((action) => action !== false);
}

/** What the palette offers for the text typed so far, the likeliest first. */
export function useCommands(typed: string, open: (dialog: DialogName) => void): Group[] {
  const me = useMe();
  const router = useRouter();
  const actions = useActions(open);
  const { holds } = useHolds("all");
  const [onPage] = useState(() => CONTROL_NAMES.filter(findControl));
  const text = typed.trim();
  const goesTo = (href: string): Pick<Command, "id" | "run"> => ({ id: href, run: () => router.push(href) });
  const found = (commands: Command[]): Command[] =>
    commands.filter(({ label, also = "", isMinor }) => (text ? matches(`${label} ${also}`, text) : !isMinor));

  const pasted = pastedIn(text);
  const jumps = (pasted && (pasted.kind !== "entry" || me.seesEverything) ? [pasted] : []).map(({ kind, id }) => ({
    ...goesTo(kind === "entry" ? entryHref(Number(id)) : `/${kind}s/${id}`),
    label: `Open the ${kind} ${id}`,
    icon: ArrowRight,
  }));
  const here = onPage.map((id) => ({ id, ...CONTROLS[id], run: () => findControl(id)?.click() }));
  const held = holds.map(({ id, says, role, tool, owner }) => ({
    ...goesTo(`/cases/${id}`),
    label: oneLine(says, 100),
    icon: CirclePause,
    also: `${says} ${role} ${tool} ${owner.name}`,
  }));
  const pages = destinationsFor(me).flatMap(({ href, label, icon, keys }) => [
    { ...goesTo(href), label, icon, keys },
    ...tabsOf(href, me).map((tab) => ({ ...goesTo(tab.href), label: `${label} › ${tab.label}`, icon, isMinor: true })),
  ]);
  const search = {
    ...goesTo(searchHref({ text: text.slice(0, MAX_SEARCH_CHARS) })),
    label: `Search all cases for “${oneLine(text, 60)}”`,
    icon: Search,
  };

  const holdGroup = { title: "Held cases", items: found(held).slice(0, HOLDS_SHOWN[text ? "whenTyped" : "atFirst"]) };
  const ours = [
    { title: "Go to", items: found(pages) },
    { title: "Actions", items: found(actions) },
  ];
  return [
    { title: "Jump to", items: jumps },
    { title: "On this page", items: found(here) },
    // An agent words its own case, and must not be able to take the place of a command that is typed.
    ...(text ? [...ours, holdGroup] : [holdGroup, ...ours]),
    { title: "Search", items: text ? [search] : [] },
  ].filter(({ items }) => items.length > 0);
}
