// A button that opens a panel below it. The browser's popover closes it on Escape or a click outside.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./icon";
import { indexAfterKey } from "./window";

const GAP = 6;
/** A button this close to the bottom of the window opens its panel upwards. */
const LEAST_ROOM = 260;

export function Menu({ label, icon, children }: { label: string; icon?: IconName; children: ComponentChildren }) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    const [anchor, element] = [button.current, panel.current];
    if (!isOpen || !anchor || !element) return;
    const resizes = new ResizeObserver(() => place(element, anchor.getBoundingClientRect()));
    resizes.observe(element);
    return () => resizes.disconnect();
  }, [isOpen]);

  return (
    <div class="menu" onKeyDown={(event) => isOpen && panel.current && moveFocus(event, panel.current)}>
      <button ref={button} class="quiet" popovertarget={id} aria-label={label} title={icon && label}>
        {icon && <Icon name={icon} />}
        <span class={icon && "wide-only"}>{label}</span>
        {!icon && <Icon name="down" />}
      </button>
      <div ref={panel} id={id} popover="auto" onBeforeToggle={(event) => setOpen(event.newState === "open")}>
        {isOpen && children}
      </div>
    </div>
  );
}

function place(panel: HTMLElement, anchor: DOMRect): void {
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const isBelow = height - anchor.bottom >= LEAST_ROOM;
  const left = anchor.left < width / 2 ? anchor.left : anchor.right - panel.offsetWidth;
  Object.assign(panel.style, {
    left: `${Math.max(GAP, Math.min(left, width - panel.offsetWidth - GAP))}px`,
    top: isBelow ? `${anchor.bottom + GAP}px` : "auto",
    bottom: isBelow ? "auto" : `${height - anchor.top + GAP}px`,
    maxHeight: `${(isBelow ? height - anchor.bottom : anchor.top) - 2 * GAP}px`,
  });
}

function moveFocus(event: KeyboardEvent, panel: HTMLElement): void {
  const items = [...panel.querySelectorAll<HTMLElement>(".menu-item")];
  const next = indexAfterKey(event, items.indexOf(event.target as HTMLElement), items.length, "y");
  if (next !== undefined) items[next]?.focus();
}

export function MenuItem(props: { title: ComponentChildren; hint?: ComponentChildren; onClick: () => void }) {
  return (
    <button
      class="menu-item"
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        props.onClick();
      }}
    >
      <span>{props.title}</span>
      {props.hint && <small>{props.hint}</small>}
    </button>
  );
}
