import type { ReactNode } from "react";
import { Capped } from "./capped";
import { JsonView } from "./json-view";
import { LongText } from "./long-text";

/** Every key of an object with its value. Text is shown as text; anything else as JSON, and marked so. */
export function ValueTable({ values, noun }: { values: object; noun: string }): ReactNode {
  return (
    <div className="card divide-y overflow-hidden font-mono text-xs leading-5">
      <Capped items={Object.entries(values)} first={30} noun={noun}>
        {([name, value]: [string, unknown]) => (
          <dl key={name} className="grid gap-x-4 px-4 py-2 sm:grid-cols-[8rem_minmax(0,1fr)]">
            <dt className="min-w-0 text-muted">
              <LongText text={name} chars={100} lines={2} />
            </dt>
            <dd className="flex min-w-0 justify-between gap-3">
              {typeof value === "string" && value !== "" ? (
                <span className="min-w-0">
                  <LongText text={value} lines={5} />
                </span>
              ) : (
                <>
                  <JsonView value={value} lines={12} />
                  <span className="font-sans text-muted">JSON</span>
                </>
              )}
            </dd>
          </dl>
        )}
      </Capped>
    </div>
  );
}
