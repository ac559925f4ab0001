import { LoaderCircle } from "lucide-react";
import type { ComponentProps, KeyboardEvent, ReactNode } from "react";

const LOOKS = {
  primary: "border-transparent bg-ink text-surface hover:bg-ink/85",
  plain: "border-edge bg-surface hover:bg-sunken",
  stop: "border-edge bg-surface text-stop hover:bg-stop-wash",
  quiet: "border-transparent text-muted hover:bg-sunken hover:text-ink",
};
const SIZES = {
  small: "h-7 px-2 text-sm pointer-coarse:h-9",
  medium: "h-8 px-3 text-sm pointer-coarse:h-10",
  large: "h-10 px-4 pointer-coarse:h-11",
  icon: "size-7 pointer-coarse:size-9",
};

export type Look = keyof typeof LOOKS;
type Size = keyof typeof SIZES;

/** For a link that should look like a button. */
export function buttonClass(look: Look = "plain", size: Size = "medium"): string {
  return `inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md border font-medium whitespace-nowrap disabled:opacity-45 ${LOOKS[look]} ${SIZES[size]}`;
}

/** An Enter still held from the last screen must not press what has come under it. */
export function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

type Props = ComponentProps<"button"> & { look?: Look; size?: Size; busy?: boolean };

export function Button({ look, size, busy = false, className = "", children, onClick, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      className={`${buttonClass(look, size)} ${busy ? "[&>svg+svg]:hidden" : ""} ${className}`}
      // Not `disabled`, which would take the keyboard's focus away.
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      onKeyDownCapture={ignoreHeldEnter}
      {...rest}
    >
      {busy && <LoaderCircle className="motion-safe:animate-spin" />}
      {children}
    </button>
  );
}
