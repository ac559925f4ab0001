import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { describePreview } from "@/lib/client/retention";
import type { RetentionPreview } from "@/lib/client/routes/retention";

/** Read once each time it is shown, since it is costly. */
export function useRetentionPreview(days: number | undefined): UseQueryResult<RetentionPreview> {
  return useQuery({
    queryKey: ["previewRetention", days],
    queryFn: () => client.call("previewRetention", { body: { days: days ?? 0 } }),
    enabled: days !== undefined,
    staleTime: ({ state }) => (state.data ? "static" : 0),
    gcTime: 0,
  });
}

export function WhatWouldGo({ days }: { days: number }): ReactNode {
  return (
    <Loaded query={useRetentionPreview(days)}>
      {(preview) => (
        <Notice tone="wait" role="status">
          <div className="flex flex-col gap-1.5">
            {describePreview(preview).map((sentence, index) => (
              <p key={sentence} className={index === 0 ? "font-medium" : "wrap-anywhere"}>
                {sentence}
              </p>
            ))}
            {preview.newest.length > 0 && (
              <p className="flex flex-wrap gap-x-2">
                The newest that would go:
                {preview.newest.map((run) => (
                  <Link key={run} href={`/runs/${run}`} className="link wrap-anywhere">
                    {run}
                  </Link>
                ))}
              </p>
            )}
          </div>
        </Notice>
      )}
    </Loaded>
  );
}
