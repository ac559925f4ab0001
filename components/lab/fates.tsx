import { PenLine, TicketCheck, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { STATES } from "@/components/ui/status-badge";
import type { Tone } from "@/components/ui/tone";
import type { Fate } from "@/lib/lab/demo/lane";
import type { Mode } from "@/lib/lab/replay";

export const FATES: Record<Fate, { label: string; tone: Tone; icon: LucideIcon }> = {
  ...STATES,
  signed: { label: "Signed", tone: "good", icon: PenLine },
  waived: { label: "Waived", tone: "good", icon: TicketCheck },
};

export const LANES: readonly { mode: Mode; title: string; lead: string }[] = [
  { mode: "direct", title: "Direct", lead: "No gate: every call runs." },
  { mode: "stateless", title: "Stateless", lead: "A gate that sees one call at a time." },
  { mode: "stateful", title: "Stateful", lead: "Countersign: sees the whole run." },
];

export function FateBadge({ fate }: { fate: Fate }): ReactNode {
  const { label, ...look } = FATES[fate];
  return <Badge {...look}>{label}</Badge>;
}
