import type { ReactNode } from "react";
import { Loading } from "./states";

/** Shows its parts once all that they read has answered or failed, so that a late one cannot push the others down. */
export function Together({ queries, children }: { queries: { isFetched: boolean }[]; children: ReactNode }): ReactNode {
  return queries.every(({ isFetched }) => isFetched) ? children : <Loading />;
}
