// A hook for lists of equal rows, of which only those near the screen are in the document.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Lists up to this long are whole in the document, so that the browser can search and select them. */
const WHOLE_LIST_ROWS = 300;
const SPARE_ROWS = 20;

export function useRowWindow(count: number, rowHeight: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(0);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => {
      setTop(Math.floor(element.scrollTop / rowHeight));
      setHeight(Math.ceil(element.clientHeight / rowHeight));
    };
    const resizes = new ResizeObserver(measure);
    resizes.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    return () => resizes.disconnect();
  }, [rowHeight]);

  const isWhole = count <= WHOLE_LIST_ROWS;
  const start = isWhole ? 0 : Math.max(0, Math.min(top, count - height) - SPARE_ROWS);
  const end = isWhole ? count : Math.min(count, top + height + SPARE_ROWS);
  return {
    scroller,
    start,
    end,
    /** For the element that holds the rows. */
    style: { height: `${count * rowHeight}px`, paddingTop: `${start * rowHeight}px` },
    /** Scrolls `row` into view, with `margin` rows above it. */
    show(row: number, margin = 0): void {
      const element = scroller.current;
      if (!element) return;
      const lowest = (row + 2) * rowHeight - element.clientHeight;
      if (element.scrollTop > row * rowHeight || (margin > 0 && element.scrollTop < lowest)) {
        element.scrollTop = (row - margin) * rowHeight;
      } else if (element.scrollTop < lowest) {
        element.scrollTop = lowest;
      }
    },
  };
}

/** Where an arrow, Home or End key moves from `index` in a list of `count`. */
export function indexAfterKey(event: KeyboardEvent, index: number, count: number, axis: "x" | "y"): number | undefined {
  const [back, forth] = axis === "x" ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
  const next = { [back]: index - 1, [forth]: index + 1, Home: 0, End: count - 1 }[event.key];
  if (next === undefined || count === 0) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(count - 1, next));
}
