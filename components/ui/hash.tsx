import type { ReactNode } from "react";
import { CopyButton } from "./copy";

/** The first digits of a hash, or of an id after its prefix. */
export function shortHash(value: string): string {
  const end = value.indexOf("_") + 1 + 10;
  return value.length > end ? `${value.slice(0, end)}…` : value;
}

export function Hash({ value, label = "hash" }: { value: string; label?: string }): ReactNode {
  return (
    <CopyButton text={value} label={label}>
      <code className="font-mono text-xs whitespace-nowrap">{shortHash(value)}</code>
    </CopyButton>
  );
}
