// The search field of the manual. `/` goes to it, the arrow keys go through what it finds, and Enter opens that.

import { find, type Hit } from "./ranking";

const MOST_HITS = 30;

export function startSearch(box: HTMLElement): void {
  const field = box.querySelector("input");
  const panel = box.querySelector("div");
  if (!field || !panel) return;

  const show = async () => {
    const index = await import("virtual:manual-index").catch(() => undefined);
    const hits = find(index?.entries ?? [], field.value, MOST_HITS);
    const nothing = index
      ? "Nothing in the manual has all of these words."
      : "The index did not load. Reload the page.";
    panel.replaceChildren(...(hits.length > 0 ? hits.map(link) : [nothing]));
    panel.hidden = field.value.trim() === "" || !box.matches(":focus-within");
  };
  field.addEventListener("input", () => void show());
  field.addEventListener("focus", () => void show());

  box.addEventListener("keydown", (event) => {
    const stops = [field, ...(panel.hidden ? [] : panel.querySelectorAll("a"))];
    const at = stops.findIndex((stop) => stop === document.activeElement);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") stops[at + (event.key === "ArrowUp" ? -1 : 1)]?.focus();
    else if (event.key === "Enter" && at === 0) void show().then(() => panel.querySelector("a")?.click());
    else if (event.key === "Escape") [field.value, panel.hidden] = ["", true];
    else return;
    event.preventDefault();
  });
  // Safari gives a clicked link no focus, so a press must not take it from the field.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  panel.addEventListener("click", () => (panel.hidden = true));
  box.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && box.contains(relatedTarget))) panel.hidden = true;
  });

  document.addEventListener("keydown", (event) => {
    const [target] = event.composedPath();
    const isTyping = target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea"));
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.select();
    field.focus();
  });
}

function link({ href, page, title, excerpt }: Hit): HTMLElement {
  const part = (tag: string, textContent: string) => Object.assign(document.createElement(tag), { textContent });
  const anchor = Object.assign(document.createElement("a"), { href });
  anchor.append(part("b", title), part("small", page), part("span", excerpt));
  return anchor;
}
