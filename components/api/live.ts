import { useQueryClient, type Query, type QueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { pathOf } from "@/lib/client/client";
import { pause } from "@/lib/base/time";
import { useLeadTab } from "./lead-tab";
import { SESSION_KEY } from "./query-provider";

const REFRESH_GAP_MS = 400;
const RECONNECT_MS = 2000;
/** All that a hidden tab keeps current: enough for its title and for notifications. */
const READ_WHILE_HIDDEN: readonly unknown[] = ["listHolds", "listHalts", "listCases", "listLosses"];

function inUse({ queryKey: [route, input], meta }: Query): boolean {
  if (meta?.costly) return false;
  return !document.hidden || (READ_WHILE_HIDDEN.includes(route) && input !== "pages");
}

/** One refresh at a time, with a gap between them, and always one after the last request. */
function throttledRefresh(queries: QueryClient): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      // A read that is already under way may have started before the change, so it needs another round.
      wanted = queries.isFetching() > 0;
      await queries.invalidateQueries({ predicate: inUse }, { cancelRefetch: false });
      await pause(REFRESH_GAP_MS);
    }
    running = false;
  };
}

/** Keeps every query current while the tab is visible, and says whether the connection is lost. */
export function useLiveUpdates(): { lost: boolean } {
  const queries = useQueryClient();
  const leading = useLeadTab();
  const [lost, setLost] = useState(false);

  useEffect(() => {
    const refresh = throttledRefresh(queries);
    const tabs = new BroadcastChannel("countersign-growth");
    tabs.onmessage = () => {
      if (document.hidden) void refresh();
    };
    let stream: EventSource | undefined;
    let timer: number | undefined;

    function disconnect(): void {
      stream?.close();
      clearTimeout(timer);
    }

    function connect(): void {
      disconnect();
      // A browser allows six connections to a host, so in the background one tab listens for all.
      if (document.hidden && !leading) return;
      stream = new EventSource(pathOf("watch"));
      stream.onmessage = () => {
        setLost(false);
        if (leading) tabs.postMessage(null);
        void refresh();
      };
      stream.onerror = () => {
        disconnect();
        setLost(true);
        // A stream does not say why it failed, and the session may have ended.
        void queries.invalidateQueries({ queryKey: SESSION_KEY });
        timer = window.setTimeout(connect, RECONNECT_MS);
      };
    }

    connect();
    document.addEventListener("visibilitychange", connect);
    return () => {
      document.removeEventListener("visibilitychange", connect);
      disconnect();
      tabs.close();
    };
  }, [queries, leading]);

  return { lost };
}
