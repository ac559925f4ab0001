import { useEffect, useRef, useState } from "react";
import type { Shelf } from "@/lib/lab/setting";
import type { Checked } from "./check";

/** `text` is the one that was checked. */
type Check = { text: string; checked?: Checked; error?: string };

/** The latest check. It runs in a worker, since a pack's tests can take seconds. */
export function useCheck(text: string, shelf: Shelf): Check | undefined {
  const [check, setCheck] = useState<Check>();
  const idle = useRef<Worker>(undefined);
  useEffect(() => {
    if (text.trim() === "") return;
    const worker = idle.current ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    idle.current = undefined;
    worker.onmessage = ({ data }: MessageEvent<Checked>) => {
      idle.current = worker;
      setCheck({ text, checked: data });
    };
    worker.onerror = ({ message }: Partial<ErrorEvent>) =>
      setCheck({ text, error: `The pack could not be checked. ${message ?? "Reload the page."}` });
    worker.postMessage({ text, shelf });
    return () => {
      if (idle.current !== worker) worker.terminate();
    };
  }, [text, shelf]);
  useEffect(
    () => () => {
      idle.current?.terminate();
      idle.current = undefined;
    },
    [],
  );
  return text.trim() === "" ? undefined : check;
}
