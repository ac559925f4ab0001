import {
  BellOff,
  ChartColumn,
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

export type Destination = { href: string; label: string; icon: LucideIcon; keys: string };

const DESTINATIONS: Destination[] = [
  { href: "/", label: "Inbox", icon: Inbox, keys: "g i" },
  { href: "/overview", label: "Overview", icon: ChartColumn, keys: "g o" },
  { href: "/search", label: "Search", icon: Search, keys: "g s" },
  { href: "/ledger", label: "Ledger", icon: Link2, keys: "g l" },
  { href: "/verify", label: "Verify", icon: ShieldCheck, keys: "g v" },
  { href: "/capabilities", label: "Capabilities", icon: KeyRound, keys: "g a" },
  { href: "/roles", label: "Roles", icon: Users, keys: "g r" },
  { href: "/constitution", label: "Constitution", icon: Scale, keys: "g c" },
  { href: "/interruptions", label: "Interruptions", icon: BellOff, keys: "g q" },
  { href: "/lab", label: "Lab", icon: FlaskConical, keys: "g b" },
  { href: "/settings", label: "Settings", icon: Settings, keys: "g ," },
];

export type Reader = { seesEverything: boolean };

/** The pages and tabs that draw on the whole ledger. */
const WHOLE = ["/ledger", "/roles?tab=court", "/settings?tab=models"];

export const isOffered = (href: string, reader: Reader): boolean => reader.seesEverything || !WHOLE.includes(href);

export const destinationsFor = (reader: Reader): Destination[] =>
  DESTINATIONS.filter(({ href }) => isOffered(href, reader));

/** A case, a run and a halt count as the inbox's. */
export function isAt({ href }: Destination, path: string): boolean {
  return href === "/" ? /^\/($|(cases|runs|halts)\/)/.test(path) : path.startsWith(href);
}
