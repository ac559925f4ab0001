import type { ReactNode } from "react";

function Key({ children }: { children: string }): ReactNode {
  return <kbd className="min-w-5 rounded-sm border bg-surface px-1 text-center font-mono leading-4.5">{children}</kbd>;
}

export function RowKeyHints(): ReactNode {
  return (
    <p className="flex items-center gap-1 text-xs text-muted max-md:hidden">
      <Key>j</Key>
      <Key>k</Key>
      <span className="mr-2">move</span>
      <Key>Enter</Key>
      open
    </p>
  );
}
