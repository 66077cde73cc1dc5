// A message that appears beside an editor takes room from it, and must not cover the line that is being typed.

import { EditorView, ViewPlugin } from "@codemirror/view";

export const keepCursorInView = ViewPlugin.define((view) => {
  const scroller = view.scrollDOM;
  let lastHeight = 0;
  const observer = new ResizeObserver(() => {
    const { head } = view.state.selection.main;
    const { top, bottom } = view.lineBlockAt(head);
    const isNewlyHidden = bottom - scroller.scrollTop > scroller.clientHeight && top - scroller.scrollTop < lastHeight;
    if (view.hasFocus && scroller.clientHeight < lastHeight && isNewlyHidden) {
      view.dispatch({ effects: EditorView.scrollIntoView(head) });
    }
    lastHeight = scroller.clientHeight;
  });
  observer.observe(scroller);
  return { destroy: () => observer.disconnect() };
});
