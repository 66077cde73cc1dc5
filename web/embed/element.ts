// `<passlab-playground>`: a `<pre>` of IR that becomes a playground when it scrolls into view.

import { codeOf } from "./code-blocks";
import type { PlaygroundOptions } from "./embed";

export const TAG = "passlab-playground";
const LOAD_MARGIN = "200px";

const TEXT_ATTRIBUTES = [
  ...["pipeline", "views", "editable", "playground", "script", "step"],
  ...["rival", "entry", "arguments", "exercise", "expect"],
];

const STYLES = `
  :host { display: block; min-width: 0; max-width: 100% }
  :host([hidden]) { display: none }
  .failure { margin: 4px 0 16px; font-size: 0.85em }`;

/** The class is made only here, since a server that renders a page has no `HTMLElement` to extend. */
export function defineElement(): void {
  class PlaygroundElement extends HTMLElement {
    static observedAttributes = [...TEXT_ATTRIBUTES, "readonly", "theme"];

    readonly #root = this.attachShadow({ mode: "open" });
    readonly #watcher = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#load(),
      { rootMargin: LOAD_MARGIN },
    );
    #update: ((options: PlaygroundOptions) => void) | undefined;

    constructor() {
      super();
      const styles = new CSSStyleSheet();
      styles.replaceSync(STYLES);
      this.#root.adoptedStyleSheets = [styles];
      this.#root.append(document.createElement("slot"));
    }

    connectedCallback(): void {
      if (!this.#update) this.#watcher.observe(this);
    }

    disconnectedCallback(): void {
      this.#watcher.disconnect();
    }

    attributeChangedCallback(): void {
      this.#update?.(optionsOf(this));
    }

    /** The `<pre>` stays until the views and the engine are both there. */
    async #load(): Promise<void> {
      this.#watcher.disconnect();
      this.#root.querySelector(".failure")?.remove();
      try {
        const { loadEngine, mount } = await import("./mount");
        const source = codeOf(this);
        const engine = await loadEngine(source, optionsOf(this));
        this.#update ??= mount(this.#root, engine, source);
      } catch (error) {
        return this.#root.append(failureNote(error, () => void this.#load()));
      }
      this.#update(optionsOf(this));
    }
  }
  if (!customElements.get(TAG)) customElements.define(TAG, PlaygroundElement);
}

function optionsOf(element: Element): PlaygroundOptions {
  const theme = element.getAttribute("theme");
  return {
    ...Object.fromEntries(TEXT_ATTRIBUTES.map((name) => [name, element.getAttribute(name) ?? undefined])),
    readonly: element.hasAttribute("readonly"),
    theme: theme === "light" || theme === "dark" ? theme : undefined,
  };
}

function failureNote(error: unknown, retry: () => void): HTMLElement {
  const note = Object.assign(document.createElement("p"), { className: "failure", role: "status", title: `${error}` });
  const button = Object.assign(document.createElement("button"), { textContent: "Try again", onclick: retry });
  note.append("The playground for this code could not be loaded. ", button);
  return note;
}
