import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, type ReactNode } from "react";

type Props = {
  label: string;
  count: number;
  /** A first guess at a row's height, in pixels. */
  rowHeight: number;
  /** Kept in view. */
  current?: number;
  className?: string;
  children: (index: number) => ReactNode;
};

export function VirtualList({ label, count, rowHeight, current, className = "", children }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    useFlushSync: false,
  });
  // Rows grow as they load, so the current one is followed until the reader scrolls away from it.
  const leftAt = useRef<number>(undefined);
  const height = list.getTotalSize();
  useEffect(() => {
    if (current === undefined || current === leftAt.current) return;
    leftAt.current = undefined;
    list.scrollToIndex(current);
  }, [list, current, height]);
  const leave = (): void => void (leftAt.current = current);

  return (
    <div
      ref={scroller}
      onWheel={leave}
      onPointerDown={leave}
      onKeyDown={leave}
      className={`overflow-y-auto ${className}`}
    >
      <ol aria-label={label} className="relative" style={{ height }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <li
            key={index}
            ref={list.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={count}
            className="absolute inset-x-0"
            style={{ top: start }}
          >
            {children(index)}
          </li>
        ))}
      </ol>
    </div>
  );
}
