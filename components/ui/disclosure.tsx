import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";

/** Its content is not rendered until it is asked for. */
export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="min-w-0" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex w-fit list-none items-center gap-1 rounded-sm py-0.5 text-sm text-muted hover:text-ink">
        <ChevronRight className={`size-3.5 ${open ? "rotate-90" : ""}`} />
        {summary}
      </summary>
      {open && <div className="mt-1.5 rounded-md border bg-page p-3">{children}</div>}
    </details>
  );
}
