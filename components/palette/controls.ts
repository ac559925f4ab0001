import { ArrowLeft, ChevronDown, ChevronUp, CircleX, OctagonX, PenLine, Play, Ticket, Waypoints } from "lucide-react";

/**
 * The links and buttons of a page that a shortcut or the palette can reach. Each goes through the control itself, so
 * it can do nothing that the page does not offer. None signs: it opens a dialog, follows a link or moves the focus.
 */
export const CONTROLS = {
  next: { label: "Next held case", icon: ChevronDown, keys: "j" },
  previous: { label: "Previous held case", icon: ChevronUp, keys: "k" },
  approve: { label: "Read on to Approve", icon: PenLine, keys: "a" },
  reject: { label: "Reject…", icon: CircleX, keys: "r" },
  waive: { label: "Allow for this run…", icon: Ticket, keys: "w" },
  halt: { label: "Halt…", icon: OctagonX, keys: "h" },
  run: { label: "See the run", icon: Waypoints, keys: "o" },
  back: { label: "Back to the inbox", icon: ArrowLeft, keys: "Escape" },
  demo: { label: "Run the demo", icon: Play, keys: undefined },
};
type ControlName = keyof typeof CONTROLS;

export const CONTROL_NAMES = Object.keys(CONTROLS) as ControlName[];

/** Props that mark an element as this control. */
export function control(name: ControlName): { "data-control": ControlName } {
  return { "data-control": name };
}

export function findControl(name: ControlName): HTMLElement | null {
  return document.querySelector(`[data-control=${name}]:not(:disabled)`);
}
