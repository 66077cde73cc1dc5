// Shows what the op reference says of an op: when the pointer rests on its name, or on F1 with the cursor there.

import type { Extension } from "@codemirror/state";
import { activateHover, hoverTooltip, keymap, type EditorView, type Tooltip } from "@codemirror/view";
import type { Registry } from "passlab/engine";
import { opNameAt } from "../text/op-name";

export function opHover(registry: () => Registry): Extension {
  async function tooltip({ state }: EditorView, offset: number): Promise<Tooltip | null> {
    const found = opNameAt(state.doc, offset, registry().ops);
    if (!found) return null;
    const cards = await import("./op-card").catch(() => undefined);
    const dom = cards?.opCard(found.op.name, found.op.details);
    return dom ? { pos: found.from, end: found.to, create: () => ({ dom }) } : null;
  }
  const hover = hoverTooltip(tooltip, { hoverTime: 500, hideOnChange: true });
  const atCursor = (view: EditorView) => {
    activateHover(view, view.state.selection.main.head, 1, { tooltip: hover, until: (change) => !!change.selection });
    return true;
  };
  return [hover, keymap.of([{ key: "F1", run: atCursor }])];
}
