import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { client } from "@/components/api/client";
import { verifyBundle, type Report } from "@/lib/ledger/verify";

export type Verification = {
  start: () => void;
  /** Set while it runs. The total is 0 until the bundle's first line has come. */
  progress: { entries: number; total: number } | undefined;
  report: Report | undefined;
  error: Error | null;
};

const PAINT_EVERY_MS = 50;

/** A stream that has data waiting never gives way, so this pauses now and then to let the page paint. */
async function* paced(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  let painted = performance.now();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    yield read.value;
    if (document.hidden || performance.now() - painted < PAINT_EVERY_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    painted = performance.now();
  }
}

/** Streams the whole ledger through the verifier that the command line uses. Leaving the page stops it. */
export function useVerification(onBreak: (seq: number) => void): Verification {
  const [progress, setProgress] = useState({ entries: 0, total: 0 });
  const download = useRef<AbortController>(undefined);
  useEffect(() => () => download.current?.abort(), []);

  const run = useMutation({
    mutationFn: async () => {
      setProgress({ entries: 0, total: 0 });
      download.current = new AbortController();
      const { body } = await client.send("exportBundle", { signal: download.current.signal });
      if (!body) throw new Error("The server sent no bundle.");
      return verifyBundle(paced(body), { onProgress: setProgress });
    },
    onSettled: () => download.current?.abort(),
  });

  return {
    start: () =>
      run.mutate(undefined, {
        onSuccess: ({ failure }) => {
          if (failure?.seq !== undefined) onBreak(failure.seq);
        },
      }),
    progress: run.isPending ? progress : undefined,
    report: run.data,
    error: run.error,
  };
}
