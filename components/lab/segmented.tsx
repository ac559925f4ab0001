import type { ReactNode } from "react";

type Props<T> = {
  label: string;
  value: T;
  options: readonly { value: T; label: string }[];
  onChange: (value: T) => void;
};

export function Segmented<T>({ label, value, options, onChange }: Props<T>): ReactNode {
  return (
    <div role="group" aria-label={label} className="flex h-8 w-fit shrink-0 rounded-md border bg-sunken p-0.5">
      {options.map((option) => (
        <button
          key={option.label}
          type="button"
          aria-pressed={option.value === value}
          className="rounded-sm border border-transparent px-2.5 text-sm font-medium whitespace-nowrap text-muted hover:text-ink aria-pressed:border-edge aria-pressed:bg-surface aria-pressed:text-ink"
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
