import { useEffect, useState } from "react";
import { ask } from "./worker/client";
import type { Job, Progress, Survey } from "./worker/protocol";

/** After a fault, `survey` is still the last that worked, so a half-typed pack does not empty the page. */
export type Surveyed = {
  survey?: Survey; /** Set once `survey` is of this job. */
  job?: Job;
  fault?: Error;
  progress?: Progress;
};

export function useSurvey(job: Job): Surveyed {
  const [state, setState] = useState<Surveyed>({});
  useEffect(() => {
    let current = true;
    const update = (next: Surveyed): void => {
      if (current) setState(({ survey }) => ({ survey, ...next }));
    };
    ask("judge", job, (progress) => update({ progress })).then(
      (survey) => update({ survey, job }),
      (fault: unknown) => update({ fault: fault as Error }),
    );
    return () => void (current = false);
  }, [job]);
  return state;
}
