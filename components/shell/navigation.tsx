import {
  ChevronDown,
  FlaskConical,
  Inbox,
  KeyRound,
  Link2,
  Scale,
  Search,
  Settings,
  ShieldCheck,
  Users,
  type LucideIcon,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useState, type ReactNode } from "react";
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
  { href: "/search", label: "Search", icon: Search, covers: /^\/search/ },
  { href: "/ledger", label: "Ledger", icon: Link2, covers: /^\/ledger/ },
  { href: "/verify", label: "Verify", icon: ShieldCheck, covers: /^\/verify/ },
  { href: "/capabilities", label: "Capabilities", icon: KeyRound, covers: /^\/capabilities/ },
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

/** How many a phone shows in its one row. The rest open from a button at that row's end. */
const IN_THE_ROW = 3;
const ITEM =
  "flex h-10 items-center gap-1.5 rounded-md px-2 text-sm font-medium text-muted -outline-offset-2 hover:text-ink md:h-8 md:gap-2";
const CURRENT = "bg-line/60 text-ink!";

export function Navigation(): ReactNode {
  const path = usePathname();
  const [open, setOpen] = useState(false);
  const [row, rest] = [DESTINATIONS.slice(0, IN_THE_ROW), DESTINATIONS.slice(IN_THE_ROW)];
  const folded = rest.find(({ covers }) => covers.test(path));

  const link = ({ href, label, icon: Icon, covers, extra }: Destination, inRow: boolean): ReactNode => (
    <Link
      key={href}
      href={href}
      aria-current={covers.test(path) ? "page" : undefined}
      className={`relative ${ITEM} ${covers.test(path) ? CURRENT : ""} ${inRow ? "max-md:grow max-md:justify-center" : ""}`}
      onClick={() => setOpen(false)}
    >
      <Icon className={inRow ? "max-sm:hidden" : ""} />
      <span className="md:flex-1">{label}</span>
      {extra}
    </Link>
  );
  return (
    <nav
      aria-label="Pages"
      className="flex gap-0.5 max-md:order-last max-md:-mb-1.5 max-md:w-full max-md:flex-wrap md:flex-1 md:flex-col"
    >
      {row.map((destination) => link(destination, true))}
      <button
        type="button"
        aria-expanded={open}
        className={`${ITEM} grow justify-center md:hidden ${folded && !open ? CURRENT : ""}`}
        onClick={() => setOpen(!open)}
      >
        {folded && <span className="sr-only">More pages: </span>}
        {folded?.label ?? "More"}
        <ChevronDown className={open ? "rotate-180" : ""} />
      </button>
      <div className={`w-full grid-cols-2 gap-0.5 border-t pt-1 md:contents ${open ? "grid" : "hidden"}`}>
        {rest.map((destination) => link(destination, false))}
      </div>
    </nav>
  );
}
