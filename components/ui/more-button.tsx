import type { ReactNode } from "react";

/** Stands where a text was cut, and shows the rest. */
export function MoreButton({ onClick, children }: { onClick: () => void; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      className="ml-1.5 rounded-sm border border-edge bg-surface px-1.5 text-left align-baseline font-sans text-xs leading-5 font-medium tracking-normal text-ink hover:bg-sunken"
      onClick={onClick}
    >
      {children}
    </button>
  );
}
