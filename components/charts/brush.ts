import { useState, type ComponentProps, type KeyboardEvent, type PointerEvent } from "react";

/** Bars by index. `anchor` is where the choice began, and `head` where it now ends. */
type Sweep = { anchor: number; head: number };
type Brush = { range: [first: number, last: number] | null; head: number; handlers: ComponentProps<"div"> };

const PAGE = 10;

/** Chooses a run of bars by dragging, or by arrows with Shift and then Enter. */
export function useBrush(
  bars: number,
  barAt: (percent: number) => number,
  choose: (first: number, last: number) => void,
): Brush {
  const [sweep, setSweep] = useState<Sweep | null>(null);
  const within = (index: number): number => Math.max(0, Math.min(bars - 1, index));
  const head = within(sweep?.head ?? bars);
  const anchor = within(sweep?.anchor ?? bars);
  const range: [number, number] = [Math.min(anchor, head), Math.max(anchor, head)];

  const move = (to: number, extend: boolean): void =>
    setSweep({ anchor: extend ? anchor : within(to), head: within(to) });
  function finish(): void {
    setSweep(null);
    if (bars > 0) choose(...range);
  }
  function point({ currentTarget, clientX, pointerId }: PointerEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    move(barAt((100 * (clientX - left)) / width), currentTarget.hasPointerCapture(pointerId));
  }
  function onKeyDown(event: KeyboardEvent): void {
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -PAGE, PageUp: PAGE };
    const step = ({ ...steps, Home: -bars, End: bars } as Record<string, number | undefined>)[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step !== undefined) move(head + step, event.shiftKey);
    else if (event.key === "Enter") finish();
    else if (event.key === "Escape") setSweep(null);
    else return;
    event.preventDefault();
  }
  const drop = (): void => setSweep(null);
  return {
    range: sweep && range,
    head,
    handlers: {
      onKeyDown,
      onFocus: () => setSweep((present) => present ?? { anchor, head }),
      onBlur: drop,
      onPointerLeave: drop,
      onPointerCancel: drop,
      onPointerMove: point,
      onPointerDown(event) {
        if (event.button !== 0) return;
        // A touch has captured the pointer already, and must still begin a new choice.
        event.currentTarget.releasePointerCapture(event.pointerId);
        point(event);
        event.currentTarget.setPointerCapture(event.pointerId);
      },
      onPointerUp({ currentTarget, pointerId }) {
        if (currentTarget.hasPointerCapture(pointerId)) finish();
      },
    },
  };
}
