import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CirclePause,
  CircleX,
  FlaskConical,
  Hourglass,
  OctagonX,
  Play,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Risk } from "@/lib/core/action";
import type { CapabilityState, Status } from "@/lib/core/decision";
import { Badge } from "./badge";
import type { Tone } from "./tone";

type Appearance = { label: string; tone: Tone; icon: LucideIcon };

export const STATUSES: Record<Status, Appearance> = {
  held: { label: "Held", tone: "wait", icon: CirclePause },
  allowed: { label: "Allowed", tone: "good", icon: CircleCheck },
  denied: { label: "Denied", tone: "stop", icon: Ban },
  rejected: { label: "Rejected", tone: "stop", icon: CircleX },
  expired: { label: "Expired", tone: "neutral", icon: Hourglass },
  halted: { label: "Halted", tone: "stop", icon: OctagonX },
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

export function StatusBadge({ status }: { status: Status }): ReactNode {
  const { label, ...look } = STATUSES[status];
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

export function DemoBadge(): ReactNode {
  return <Badge icon={FlaskConical}>Scripted demo</Badge>;
}
