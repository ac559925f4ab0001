import {
  Ban,
  Box,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CirclePause,
  CircleSlash,
  CircleX,
  Eye,
  FlaskConical,
  Hourglass,
  Info,
  OctagonX,
  Play,
  Pencil,
  Ticket,
  TriangleAlert,
  Undo2,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import type { Risk } from "@/lib/schema/action";
import type { CapabilityState, Consequence } from "@/lib/schema/decision";
import type { StateName } from "@/lib/schema/case-state";
import { Badge } from "./badge";
import type { Tone } from "./tone";

type Appearance = { label: string; tone: Tone; icon: LucideIcon };

export const STATES: Record<StateName, Appearance> = {
  held: { label: "Held", tone: "wait", icon: CirclePause },
  allowed: { label: "Allowed", tone: "good", icon: CircleCheck },
  denied: { label: "Denied", tone: "stop", icon: Ban },
  rejected: { label: "Rejected", tone: "stop", icon: CircleX },
  expired: { label: "Expired", tone: "neutral", icon: Hourglass },
  halted: { label: "Halted", tone: "stop", icon: OctagonX },
  revoked: { label: "Revoked", tone: "stop", icon: Ban },
  closed: { label: "Closed", tone: "neutral", icon: CircleSlash },
};

export const OUTCOMES: Record<CapabilityState, Appearance> = {
  issued: { label: "Issued", tone: "wait", icon: CircleDashed },
  redeemed: { label: "Redeemed", tone: "wait", icon: Play },
  completed: { label: "Completed", tone: "good", icon: CircleCheck },
  failed: { label: "Failed", tone: "stop", icon: CircleX },
  unknown: { label: "Unknown", tone: "wait", icon: CircleHelp },
  expired: { label: "Expired unused", tone: "neutral", icon: Hourglass },
  revoked: { label: "Revoked", tone: "stop", icon: Ban },
};

export const EFFECTS: Record<Consequence, Appearance> = {
  note: { label: "Note", tone: "neutral", icon: Info },
  hold: { label: "Hold", tone: "wait", icon: CirclePause },
  deny: { label: "Deny", tone: "stop", icon: Ban },
  halt: { label: "Halt", tone: "stop", icon: OctagonX },
};

export function EffectBadge({ effect }: { effect: Consequence }): ReactNode {
  const { label, ...look } = EFFECTS[effect];
  return <Badge {...look}>{label}</Badge>;
}

/** Goes beside a status that neither the rules nor a signature on this case account for. */
export function ExceptionBadge({
  of,
}: {
  of: Pick<CaseSummaryView, "enforced" | "deserved" | "waivers" | "corrects" | "correctedAs">;
}): ReactNode {
  if (of.correctedAs) return <Badge icon={Pencil}>Replaced by a change</Badge>;
  if (of.corrects) return <Badge icon={Pencil}>Changed by an approver</Badge>;
  if (of.waivers.length > 0) return <Badge icon={Ticket}>By waiver</Badge>;
  if (of.enforced) return null;
  if (of.deserved === "allowed") return <Badge icon={Eye}>Not enforced</Badge>;
  return (
    <Badge tone={STATES[of.deserved].tone} icon={Eye}>
      Not enforced: would be {of.deserved}
    </Badge>
  );
}

/** For a case whose files call for a second look. */
export function FilesBadge({ of: { changes } }: { of: Pick<CaseSummaryView, "changes"> }): ReactNode {
  if (changes?.undone) return <Badge icon={Undo2}>{changes.irreversible > 0 ? "Partly undone" : "Undone"}</Badge>;
  if (!changes?.losses) return null;
  return (
    <Badge tone="stop" icon={TriangleAlert}>
      Unsaved work lost
    </Badge>
  );
}

export function StatusBadge({ status }: { status: StateName }): ReactNode {
  const { label, ...look } = STATES[status];
  return <Badge {...look}>{label}</Badge>;
}

export function OutcomeBadge({ state }: { state: CapabilityState }): ReactNode {
  const { label, ...look } = OUTCOMES[state];
  return <Badge {...look}>{label}</Badge>;
}

/** Only the risks that call for a signature are worth a badge. */
export function RiskBadge({ risk }: { risk: Risk }): ReactNode {
  if (risk !== "high" && risk !== "critical") return null;
  return (
    <Badge tone={risk === "critical" ? "stop" : "wait"} icon={TriangleAlert}>
      {risk === "critical" ? "Critical risk" : "High risk"}
    </Badge>
  );
}

export function ConfinementBadge({ confined }: { confined: boolean }): ReactNode {
  return confined ? <Badge icon={Box}>Confined</Badge> : <Badge>Not confined</Badge>;
}

export function DemoBadge(): ReactNode {
  return <Badge icon={FlaskConical}>Scripted demo</Badge>;
}
