import { useEffect } from "react";
import { useHoldCount } from "@/components/api/use-holds";
import { useMe } from "@/components/session/session";

function showCount(total: number): void {
  const title = `${total > 0 ? `(${total}) ` : ""}${document.title.replace(/^\(\d+\)\s*/, "")}`.trim();
  if (document.title !== title) document.title = title;
}

/** Puts the number of holds before the tab's title. */
export function TitleCount(): null {
  const { total } = useHoldCount(useMe().holds);
  useEffect(() => {
    if (total === 0) return;
    // Next writes the title anew on each navigation. Between two titles, writing one would add a second element.
    const update = (): void => {
      if (document.title) showCount(total);
    };
    const observer = new MutationObserver(update);
    observer.observe(document.head, { subtree: true, childList: true, characterData: true });
    update();
    return () => {
      observer.disconnect();
      showCount(0);
    };
  }, [total]);
  return null;
}
