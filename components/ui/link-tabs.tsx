import type { ReactNode } from "react";
import { Link } from "./link";

export type Tab = { label: string; href: string; current: boolean };

/** Views of one page. Each is a link, so each has a URL. */
export function LinkTabs({ label, tabs }: { label: string; tabs: Tab[] }): ReactNode {
  return (
    <nav aria-label={label} className="flex flex-wrap gap-0.5">
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          scroll={false}
          aria-current={tab.current || undefined}
          className="flex h-7 items-center rounded-md px-2 text-sm font-medium text-muted hover:text-ink aria-[current]:bg-line/60 aria-[current]:text-ink sm:px-2.5 pointer-coarse:h-9"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
