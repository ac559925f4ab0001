import type { ReactNode } from "react";

/** `folded` is set while some of the text is still left out. */
type Props = { onClick: () => void; folded?: boolean; children: ReactNode };

/** Stands where a text was cut, and shows the rest. */
export function MoreButton({ onClick, folded, children }: Props): ReactNode {
  return (
    <button
      type="button"
      className="ml-1.5 rounded-sm border border-edge bg-surface px-1.5 text-left align-baseline font-sans text-xs leading-5 font-medium tracking-normal text-ink hover:bg-sunken"
      data-folded={folded ? "" : undefined}
      onClick={onClick}
    >
      {children}
    </button>
  );
}
