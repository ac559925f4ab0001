import { useEffect } from "react";
import { adjust } from "./address";

/** Everything is sized in rem, so the root's size scales it all. */
const LARGE_TYPE = "clamp(1rem, min(1.39vw, 2.3vh), 3rem)";

export function startPresenting(): void {
  adjust({ present: true, edit: false });
  // Where the browser refuses the whole screen, the window will do.
  if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => undefined);
}

export function stopPresenting(): void {
  adjust({ present: false });
}

export function usePresenting(isOn: boolean): void {
  useEffect(() => {
    if (!isOn) return;
    const { style } = document.documentElement;
    const header = document.querySelector("body > header");
    const onLeave = (): void => {
      if (!document.fullscreenElement) stopPresenting();
    };
    style.fontSize = LARGE_TYPE;
    header?.toggleAttribute("hidden", true);
    document.addEventListener("fullscreenchange", onLeave);
    return () => {
      style.fontSize = "";
      header?.toggleAttribute("hidden", false);
      document.removeEventListener("fullscreenchange", onLeave);
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [isOn]);
}
