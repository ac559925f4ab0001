import type { ReactNode } from "react";

/** Covers the window while a file is dragged over it. */
export function DropVeil({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="pointer-events-none fixed inset-3 z-20 grid place-items-center rounded-xl border-2 border-dashed border-muted bg-page/90 text-lg font-medium">
      {children}
    </p>
  );
}
