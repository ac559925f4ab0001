import { ArrowRight } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { buttonClass, ignoreHeldEnter } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { StatusBadge } from "@/components/ui/status-badge";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import { ThumbBar } from "./thumb-bar";

type Props = {
  summary: CaseSummaryView;
  next?: string;
  /** Set when it comes in place of the buttons that sign, which leave the focus nowhere. */
  takesFocus: boolean;
};

/** Once there is nothing to sign. On a phone the panel may be out of sight, so the bar repeats how the case stands. */
export function Onward({ summary, next, takesFocus }: Props): ReactNode {
  const { state, signed, approvals } = summary;
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (takesFocus && document.activeElement === document.body) link.current?.focus({ preventScroll: true });
  }, [takesFocus]);
  return (
    <ThumbBar>
      <p className="flex flex-wrap items-center gap-x-2 text-sm text-muted lg:hidden">
        <StatusBadge status={state.name} />
        {state.name === "held" && `${signed} of ${approvals} signed`}
      </p>
      <Link
        ref={link}
        onKeyDown={ignoreHeldEnter}
        href={next ? `/cases/${next}` : "/"}
        className={`${buttonClass(next ? "primary" : "plain", "large")} max-sm:px-0`}
      >
        {next ? "Next held case" : "Back to the inbox"}
        {next && <ArrowRight />}
      </Link>
    </ThumbBar>
  );
}
