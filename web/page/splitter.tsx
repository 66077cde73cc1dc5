// The draggable edge between two parts of a grid. It sets the first part's share as a CSS variable.

import { useLayoutEffect, useRef, useState } from "preact/hooks";

const [LEAST, MOST, KEY_STEP] = [15, 85, 3];

interface SplitterProps {
  label: string;
  axis: "x" | "y";
  /** The first part's share at the start, in percent. */
  initial: number;
}

export function Splitter({ label, axis, initial }: SplitterProps) {
  const handle = useRef<HTMLDivElement>(null);
  const [share, setShare] = useState(initial);
  const resize = (percent: number) => setShare(Math.max(LEAST, Math.min(MOST, percent)));
  useLayoutEffect(() => handle.current?.parentElement?.style.setProperty(`--split-${axis}`, `${share}%`), [share]);

  const drag = ({ pointerId, clientX, clientY }: PointerEvent) => {
    const grid = handle.current?.parentElement?.getBoundingClientRect();
    if (!grid || !handle.current?.hasPointerCapture(pointerId)) return;
    resize(100 * (axis === "x" ? (clientX - grid.left) / grid.width : (clientY - grid.top) / grid.height));
  };
  return (
    <div
      ref={handle}
      class={`splitter along-${axis}`}
      role="separator"
      aria-label={label}
      aria-orientation={axis === "x" ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(share)}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={drag}
      onKeyDown={({ key }) => {
        if (key === "ArrowLeft" || key === "ArrowUp") resize(share - KEY_STEP);
        if (key === "ArrowRight" || key === "ArrowDown") resize(share + KEY_STEP);
      }}
    />
  );
}
