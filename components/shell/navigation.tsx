import { ChevronDown } from "lucide-react";
import { usePathname } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useHoldCount } from "@/components/api/use-holds";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { KIND_NAMES } from "@/lib/schema/person";
import { destinationsFor, isAt, type Destination } from "@/components/frame/destinations";

function HoldCount(): ReactNode {
  const { total } = useHoldCount(useMe().holds);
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
  const me = useMe();
  const path = usePathname();
  const [open, setOpen] = useState(false);
  const offered = destinationsFor(me);
  const [row, rest] = [offered.slice(0, IN_THE_ROW), offered.slice(IN_THE_ROW)];
  const folded = rest.find((destination) => isAt(destination, path));

  function link(destination: Destination, inRow: boolean): ReactNode {
    const { href, label, icon: Icon } = destination;
    const isCurrent = isAt(destination, path);
    return (
      <Link
        key={href}
        href={href}
        aria-current={isCurrent ? "page" : undefined}
        className={`relative ${ITEM} ${isCurrent ? CURRENT : ""} ${inRow ? "max-md:grow max-md:justify-center" : ""}`}
        onClick={() => setOpen(false)}
      >
        <Icon className={inRow ? "max-sm:hidden" : ""} />
        <span className="md:flex-1">{label}</span>
        {href === "/" && <HoldCount />}
      </Link>
    );
  }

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
        <p className="col-span-2 px-2 py-2 text-xs text-muted md:hidden">
          Signed in as <AgentText text={me.name} />, {KIND_NAMES[me.kind]}.
        </p>
      </div>
    </nav>
  );
}
