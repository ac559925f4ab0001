import { useSyncExternalStore } from "react";
import { useAnswer } from "./queries";

function everySecond(tick: () => void): () => void {
  const timer = setInterval(tick, 1000);
  return () => clearInterval(timer);
}

const thisSecond = (): number => Math.floor(Date.now() / 1000) * 1000;

/** The server's time, ticking. Holds expire by its clock, whatever this machine's says. */
export function useServerNow(): number {
  const { data, dataUpdatedAt } = useAnswer("getInstance");
  const now = useSyncExternalStore(everySecond, thisSecond, () => 0);
  return data ? Date.parse(data.now) + Math.max(0, now - dataUpdatedAt) : now;
}
