import { useEffect, useEffectEvent, useState } from "react";

/** Takes files that are dropped anywhere on the page, and says whether some hover over it. Only `entries` can open a folder. */
export function useDrop(onDrop: (files: File[], entries: FileSystemEntry[]) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(event.type === "dragenter" || event.type === "dragover");
    if (event.type !== "drop") return;
    const { files, items } = event.dataTransfer;
    onDrop(
      [...files],
      [...items].flatMap((item) => item.webkitGetAsEntry() ?? []),
    );
  });
  useEffect(() => {
    const listening = new AbortController();
    // A file that is let go just as it enters another element has had no `dragover` there, and the browser would open it.
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isDragging;
}
