// The panel below the result that tells of the picked op.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { IconButton } from "../controls/buttons";
import type { Session } from "../session";

export function StoryPanel(props: { session: Session; opName: string; children: ComponentChildren }) {
  const panel = useRef<HTMLDivElement>(null);
  const close = () => {
    // The panel goes with the focus in it, so that returns to where the op was picked.
    panel.current?.parentElement?.querySelector<HTMLElement>(".listing")?.focus({ preventScroll: true });
    props.session.op.value = undefined;
  };
  return (
    <div
      ref={panel}
      class="why"
      role="group"
      aria-label="Why"
      aria-live="polite"
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <div class="caption">
        <code>{props.opName}</code>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      {props.children}
    </div>
  );
}
