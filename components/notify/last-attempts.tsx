import type { ReactNode } from "react";
import { Detail } from "@/components/ui/layout";
import { Ago } from "@/components/ui/time";

type Props = { lastSuccess: string | null; lastFailure: { time: string; reason: string } | null };

/** Two rows of a destination's or a stream's details. */
export function LastAttempts({ lastSuccess, lastFailure }: Props): ReactNode {
  return (
    <>
      <Detail label="Last success">{lastSuccess ? <Ago time={lastSuccess} /> : "None"}</Detail>
      <Detail label="Last failure">
        {lastFailure ? (
          <>
            <Ago time={lastFailure.time} /> · {lastFailure.reason}
          </>
        ) : (
          "None"
        )}
      </Detail>
    </>
  );
}
