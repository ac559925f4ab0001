import { UnfoldVertical } from "lucide-react";
import { useState, type ReactNode } from "react";
import { count } from "@/lib/base/text";

const STEP = 1000;

type Props<T> = {
  items: readonly T[];
  /** How many to show at first. */
  first: number;
  noun: string;
  children: (item: T, index: number) => ReactNode;
};

/** A list of any length. What is left out is counted on the bar that shows it. */
export function Capped<T>({ items, first, noun, children }: Props<T>): ReactNode {
  const [shown, setShown] = useState(first);
  const left = items.length - shown;
  return (
    <>
      {items.slice(0, shown).map(children)}
      {left > 0 && (
        <button
          type="button"
          className="flex w-full items-center gap-2 bg-sunken px-4 py-1.5 text-left font-sans text-xs text-muted -outline-offset-2 hover:text-ink"
          data-folded
          onClick={() => setShown(shown + STEP)}
        >
          <UnfoldVertical className="size-3.5" />
          {left > STEP ? `Show ${STEP.toLocaleString("en")} of ` : "Show "}
          {count(left, shown === 0 ? noun : `more ${noun}`)}
        </button>
      )}
    </>
  );
}
