import { FlaskConical, Inbox, Link2, Scale, Settings, Users, type LucideIcon } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { Badge } from "@/components/ui/badge";

type Destination = {
  href: string;
  label: string;
  icon: LucideIcon;
  /** The paths at which it is the current one. */
  covers: RegExp;
  extra?: ReactNode;
};

const DESTINATIONS: Destination[] = [
  { href: "/", label: "Inbox", icon: Inbox, covers: /^\/($|(cases|runs|halts)\/)/, extra: <HoldCount /> },
  { href: "/ledger", label: "Ledger", icon: Link2, covers: /^\/ledger/ },
  { href: "/roles", label: "Roles", icon: Users, covers: /^\/roles/ },
  { href: "/constitution", label: "Constitution", icon: Scale, covers: /^\/constitution/ },
  { href: "/lab", label: "Lab", icon: FlaskConical, covers: /^\/lab/ },
  { href: "/settings", label: "Settings", icon: Settings, covers: /^\/settings/ },
];

function HoldCount(): ReactNode {
  const total = useAnswer("listHolds", { query: { limit: 1 } }).data?.total;
  if (!total) return null;
  return (
    <Badge tone="wait">
      {total.toLocaleString("en")}
      <span className="sr-only"> held</span>
    </Badge>
  );
}

export function Navigation(): ReactNode {
  const path = usePathname();
  return (
    <nav
      aria-label="Pages"
      className="flex gap-0.5 max-md:order-last max-md:flex-wrap max-md:w-full md:flex-1 md:flex-col"
    >
      {DESTINATIONS.map(({ href, label, icon: Icon, covers, extra }) => (
        <Link
          key={href}
          href={href}
          aria-current={covers.test(path) ? "page" : undefined}
          className="relative flex h-8 shrink-0 items-center gap-1.5 sm:gap-2 rounded-md px-1.5 sm:px-2 text-sm font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:bg-line/60 aria-[current]:text-ink"
        >
          <Icon className="max-sm:hidden" />
          <span className="flex-1">{label}</span>
          {extra}
        </Link>
      ))}
    </nav>
  );
}
