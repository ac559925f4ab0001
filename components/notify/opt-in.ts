import { useSyncExternalStore } from "react";
import { stored } from "@/components/ui/storage";

export type OptIn = "on" | "off" | "denied" | "unsupported";

const KEY = "notifications";
/** `storage` tells of other tabs, `focus` of a return from the browser's settings, and the last of this tab. */
const EVENTS = ["storage", "focus", "countersign-opt-in"] as const;

function read(): OptIn {
  if (!isSecureContext || !("Notification" in window)) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  return Notification.permission === "granted" && stored(KEY) === "on" ? "on" : "off";
}

function subscribe(listener: () => void): () => void {
  for (const name of EVENTS) addEventListener(name, listener);
  return () => EVENTS.forEach((name) => removeEventListener(name, listener));
}

export function useOptIn(): OptIn {
  return useSyncExternalStore(subscribe, read, () => "off");
}

export async function setOptIn(wanted: boolean): Promise<void> {
  try {
    if (!wanted) localStorage.removeItem(KEY);
    else if ((await Notification.requestPermission()) === "granted") {
      confirm();
      localStorage.setItem(KEY, "on");
    }
  } finally {
    dispatchEvent(new Event("countersign-opt-in"));
  }
}

/** Shows the person what to expect. Most phones grant the permission and then refuse this. */
function confirm(): void {
  try {
    new Notification("Notifications are on", { body: "Holds, halts and lost work will appear like this." });
  } catch (error) {
    throw new Error("This browser does not let a page show notifications. Turn on pushes for this device.", {
      cause: error,
    });
  }
}
