import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useDrop } from "@/components/ui/drop";
import type { Recap } from "@/lib/lab/recap/recap";
import { adjust, readAddress, visit, type Address } from "./address";
import { chosenOf, filesBelow, fromInput, type Chosen } from "./chosen-files";
import { isPackFile } from "./pack-draft";
import { ask } from "./worker/client";
import type { Opened, Progress } from "./worker/protocol";

export type Transcripts = {
  open: (files: File[]) => void;
  /** Missing while the address is of other files than those that were last chosen. */
  chosen?: Chosen;
  isRecap: boolean;
  /** Set while they are being read. */
  progress?: Progress;
  /** What has been found so far. */
  recap?: Recap;
  opened?: Opened;
  error: Error | null;
  isDragging: boolean;
};

const START = { doing: "Reading", share: 0 };
/** More files than this are recapped first, since a replay of them all is held in memory. */
const FEW = 20;
/** No news from the server makes the files be read again. */
const HELD = { staleTime: "static", gcTime: 0, structuralSharing: false } as const;

let choices = 0;

/** The files that the worker reads. They can be dropped anywhere on the page. */
export function useTranscripts(shelf: Record<string, string>, address?: Address): Transcripts {
  const [last, setLast] = useState<Chosen & { id: number }>();
  const [reading, setReading] = useState<Progress>(START);
  const [recapping, setRecapping] = useState<Progress>(START);
  const chosen = address?.files && (address.of ?? last?.name) === last?.name ? last : undefined;
  const log = chosen?.files[address?.log ?? -1];
  const isRecap = chosen !== undefined && !log && (chosen.isFolder || address?.recap === true);

  // Both are asked in the name of `last`, so that they outlast a look at a demo.
  const replay = useQuery({
    ...HELD,
    queryKey: ["lab", "open", last?.id, log?.path],
    queryFn: () => ask("open", { files: log ? [log] : (last?.files ?? []), shelf }, setReading),
    enabled: chosen !== undefined && !isRecap,
  });
  const recap = useQuery({
    ...HELD,
    queryKey: ["lab", "recap", last?.id],
    queryFn: () =>
      ask("recap", { files: last?.files ?? [], shelf }, (next) => setRecapping(({ recap }) => ({ recap, ...next }))),
    enabled: isRecap,
  });

  const missing = chosen && address?.of === undefined ? chosen.name : undefined;
  useEffect(() => {
    if (missing !== undefined) adjust({ of: missing });
  }, [missing]);

  function choose(next: Chosen): void {
    const { of, pack, role } = readAddress(location.search);
    // A link, or a reload, has been waiting for these very files.
    const isAwaited = of === next.name && !chosen;
    if (!isAwaited) visit({ files: true, of: next.name, recap: !next.isFolder && next.files.length > FEW, pack, role });
    setReading(START);
    setRecapping(START);
    setLast({ ...next, id: ++choices });
  }

  const listing = useMutation({
    mutationFn: async (entries: FileSystemEntry[]) => (await Promise.all(entries.map(filesBelow))).flat(),
    onSuccess: (files) => choose(chosenOf(files, true)),
  });
  const isDragging = useDrop((files, entries) => {
    const others = files.filter((file) => !isPackFile(file));
    if (entries.some(({ isDirectory }) => isDirectory)) listing.mutate(entries);
    else if (others.length > 0) choose(fromInput(others));
  });

  const { error, isFetching } = isRecap ? recap : replay;
  const progress = isRecap ? recapping : reading;
  return {
    open: (files) => choose(fromInput(files)),
    chosen,
    isRecap,
    isDragging,
    error: chosen ? error : null,
    progress: listing.isPending ? START : chosen && isFetching ? progress : undefined,
    recap: isRecap ? (recap.data ?? (isFetching ? recapping.recap : undefined)) : undefined,
    opened: chosen && !isRecap ? replay.data : undefined,
  };
}
