import type { ReactNode } from "react";

/**
 * A case's next step. In the panel on a wide screen, and fixed within a thumb's reach on a narrow one.
 * There Approve has the left half to itself, so that a tap meant for the next case cannot land on it.
 */
export function ThumbBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      data-thumb-bar
      className="grid gap-2 max-lg:fixed max-lg:inset-x-0 max-lg:bottom-0 max-lg:z-10 max-lg:grid-cols-2 max-lg:items-center max-lg:border-t max-lg:bg-surface max-lg:px-4 max-lg:py-2.5 md:max-lg:left-56 md:max-lg:px-8"
    >
      {children}
    </div>
  );
}
