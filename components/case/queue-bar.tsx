import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { control, CONTROLS } from "@/components/palette/controls";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import type { Queue } from "./queue";

function Step({ name, to }: { name: "previous" | "next"; to?: string }): ReactNode {
  const { icon: Icon, keys } = CONTROLS[name];
  const look = buttonClass("quiet", "icon");
  if (!to) {
    return (
      <span className={`${look} pointer-events-none opacity-35`}>
        <Icon />
      </span>
    );
  }
  const label = `Skip to the ${name} one`;
  return (
    <Link href={`/cases/${to}`} aria-label={label} title={`${label} (${keys})`} className={look} {...control(name)}>
      <Icon />
    </Link>
  );
}

/** Above a case: the way back, and the way through the other holds. */
export function QueueBar({ queue: { place, total, next, previous } }: { queue: Queue }): ReactNode {
  return (
    <div className="-mt-3 mb-1 flex h-10 items-center gap-0.5 text-sm text-muted">
      <Link href="/" className="mr-auto flex h-8 items-center gap-1.5 rounded-sm hover:text-ink" {...control("back")}>
        <ArrowLeft className="size-3.5" />
        Inbox
      </Link>
      {(next ?? previous) && (
        <>
          <span className="mr-1.5 tabular-nums">
            {place && `${place} of `}
            {total.toLocaleString("en")} held
          </span>
          <Step name="previous" to={previous} />
          <Step name="next" to={next} />
        </>
      )}
    </div>
  );
}
