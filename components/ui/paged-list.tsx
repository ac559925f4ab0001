import { useVirtualizer } from "@tanstack/react-virtual";
import { useEffect, useRef, type ReactNode } from "react";
import type { Pages } from "@/components/api/queries";
import { useRowKeys } from "./row-keys";
import { Failure } from "./states";

const OVERSCAN = 8;

type Props<T> = {
  label: string;
  items: readonly T[];
  pages: Pages<unknown>;
  keyOf: (item: T) => string | number;
  /** A first guess; rows are measured. */
  rowHeight: number;
  /** Must limit the height. */
  className: string;
  /** Whether `j` and `k` act on this list. */
  keys?: boolean;
  children: (item: T, index: number) => ReactNode;
};

/** Renders only the rows in view, and asks for the next page as the end comes near. */
export function PagedList<T>(props: Props<T>): ReactNode {
  const { label, items, pages, keyOf, rowHeight, className, keys = false, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  useRowKeys(scroller, keys);

  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => keyOf(items[index] as T),
    estimateSize: () => rowHeight,
    overscan: OVERSCAN,
    useFlushSync: false,
  });
  const rows = virtualizer.getVirtualItems();
  // Rows lie in the flow, so that none jumps when its guessed height gives way to the measured one.
  const unrendered = {
    paddingTop: rows[0]?.start,
    paddingBottom: virtualizer.getTotalSize() - (rows.at(-1)?.end ?? 0),
  };

  const { hasNextPage, isFetching, isFetchNextPageError, fetchNextPage } = pages;
  const wantsMore = rows.at(-1)?.index === items.length - 1 && hasNextPage && !isFetching && !isFetchNextPageError;
  useEffect(() => {
    if (wantsMore) void fetchNextPage();
  }, [wantsMore, fetchNextPage]);

  return (
    <div ref={scroller} className={`overflow-y-auto [overflow-anchor:none] ${className}`}>
      <ul aria-label={label} style={unrendered}>
        {rows.map(({ key, index }) => (
          <li
            key={key}
            ref={virtualizer.measureElement}
            data-index={index}
            aria-posinset={index + 1}
            aria-setsize={hasNextPage ? -1 : items.length}
            className="relative"
          >
            {children(items[index] as T, index)}
          </li>
        ))}
      </ul>
      {isFetchNextPageError && <Failure error={pages.error} retry={fetchNextPage} />}
    </div>
  );
}
