import {
  CircleHelp,
  Database,
  FileWarning,
  Link2,
  PenLine,
  ScrollText,
  UserRound,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import { tierOf, type Origin } from "@/lib/schema/origin";

export const ORIGINS: Record<Origin["from"], { label: string; tone: Tone; icon: LucideIcon }> = {
  directive: { label: "Directive", tone: "neutral", icon: ScrollText },
  operator: { label: "Operator", tone: "good", icon: UserRound },
  approver: { label: "Approver", tone: "good", icon: PenLine },
  fact: { label: "Fact", tone: "neutral", icon: Database },
  lead: { label: "A link that a read may follow", tone: "neutral", icon: Link2 },
  content: { label: "Read content", tone: "wait", icon: FileWarning },
  nowhere: { label: "Found nowhere", tone: "wait", icon: CircleHelp },
};

export function OriginBadge({ origin }: { origin: Origin }): ReactNode {
  const { label, ...look } = ORIGINS[origin.from];
  const tier = tierOf(origin);
  return <Badge {...look}>{tier === null ? label : `Tier ${tier} · ${label}`}</Badge>;
}
