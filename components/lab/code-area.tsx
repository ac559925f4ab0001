import { Fragment, useMemo, type ReactNode, type Ref } from "react";

type Props = {
  label: string;
  text: string;
  /** From 1. */
  faultyLines: ReadonlySet<number>;
  describedBy: string;
  onChange: (text: string) => void;
  ref: Ref<HTMLTextAreaElement>;
};

/**
 * A textarea laid over an unseen copy of its text. The copy wraps as the textarea does, so it gives
 * the textarea its height, and each number and error mark its place.
 */
export function CodeArea({ label, text, faultyLines, describedBy, onChange, ref }: Props): ReactNode {
  const lines = useMemo(() => text.split("\n"), [text]);
  return (
    <div className="card max-h-[max(14rem,100dvh-28rem)] overflow-y-auto outline-ink has-focus-visible:outline-2">
      <div className="relative font-mono text-xs leading-5 max-sm:text-[1rem] max-sm:leading-6">
        <div aria-hidden className="grid grid-cols-[2.75rem_minmax(0,1fr)] py-2 select-none">
          {lines.map((line, index) => {
            const isFaulty = faultyLines.has(index + 1);
            return (
              <Fragment key={index}>
                <span className={`pr-2 text-right ${isFaulty ? "bg-stop font-semibold text-surface" : "text-muted"}`}>
                  {index + 1}
                </span>
                <span className={`px-2 ${isFaulty ? "bg-stop-wash" : ""}`}>
                  <span className="invisible block wrap-break-word whitespace-pre-wrap">{line}</span>
                </span>
              </Fragment>
            );
          })}
        </div>
        <textarea
          ref={ref}
          aria-label={label}
          aria-invalid={faultyLines.size > 0}
          aria-describedby={describedBy}
          value={text}
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          className="absolute inset-0 size-full resize-none overflow-hidden p-2 pl-13 outline-none"
          onChange={(event) => onChange(event.target.value)}
        />
      </div>
    </div>
  );
}
