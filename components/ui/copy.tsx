import { Check, Copy, X } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";

const STATES = {
  ready: { icon: Copy, says: "" },
  copied: { icon: Check, says: "Copied" },
  refused: { icon: X, says: "The browser did not allow copying" },
};

export function CopyButton({
  text,
  label,
  children,
}: {
  text: string;
  label: string;
  children?: ReactNode;
}): ReactNode {
  const [state, setState] = useState<keyof typeof STATES>("ready");
  const { icon: Icon, says } = STATES[state];

  useEffect(() => {
    if (state === "ready") return;
    const timer = setTimeout(() => setState("ready"), 1500);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setState("copied");
    } catch {
      setState("refused");
    }
  }

  return (
    <button
      type="button"
      title={children ? text : undefined}
      className="relative -mx-1 -my-0.5 inline-flex min-h-6 min-w-6 items-center justify-center gap-1.5 rounded-sm px-1 hover:bg-sunken"
      onClick={() => void copy()}
    >
      <span className="sr-only">Copy {label} </span>
      {children}
      <Icon className="size-3 text-muted" />
      <span aria-live="polite" className="sr-only">
        {says}
      </span>
    </button>
  );
}

/** Text to be taken elsewhere: a command, a link or a key. */
export function Snippet({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <figure aria-label={label} className="min-w-0 rounded-md border bg-page">
      <figcaption className="flex items-center justify-between border-b py-1.5 pr-2.5 pl-3 text-xs text-muted">
        {label}
        <CopyButton text={text} label={label} />
      </figcaption>
      <pre
        tabIndex={0}
        className={`overflow-x-auto px-3 py-2.5 font-mono text-xs leading-5 ${text.includes("\n") ? "" : "wrap-anywhere whitespace-pre-wrap"}`}
      >
        {text}
      </pre>
    </figure>
  );
}
