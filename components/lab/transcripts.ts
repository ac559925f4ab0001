import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useDrop } from "@/components/ui/drop";
import { readAddress, visit } from "./address";
import { isPackFile } from "./pack-draft";
import { ask } from "./worker/client";
import type { Opened, Progress } from "./worker/protocol";

export type Transcripts = {
  open: (files: File[]) => void;
  files: File[];
  /** Set while they are being read. */
  progress?: Progress;
  opened?: Opened;
  error: Error | null;
  isDragging: boolean;
};

const START = { doing: "Reading", share: 0 };

/** The files that the worker holds. They can be dropped anywhere on the page. */
export function useTranscripts(shelf: Record<string, string>): Transcripts {
  const [progress, setProgress] = useState<Progress>(START);
  const reading = useMutation({ mutationFn: (files: File[]) => ask("open", { files, shelf }, setProgress) });

  function open(files: File[]): void {
    const { pack, role } = readAddress(location.search);
    visit({ files: true, pack, role });
    setProgress(START);
    reading.mutate(files);
  }

  const isDragging = useDrop((files) => {
    const others = files.filter((file) => !isPackFile(file));
    if (others.length > 0) open(others);
  });

  const { data: opened, variables: files = [], error, isPending } = reading;
  return { open, files, opened, error, isDragging, progress: isPending ? progress : undefined };
}
