// `<passlab-playground>`: a `<pre>` of IR that becomes a playground when it scrolls into view.
// This file is all that a page pays for until then, so it imports nothing up front.

const TAG = "passlab-playground";
const LOAD_MARGIN = "200px";

/** The element's attributes, as `upgradeCodeBlocks` takes them. */
export interface PlaygroundOptions {
  /** The default is the block's `// RUN:` line, or else `canonicalize`. */
  pipeline?: string;
  /** Any of `pipeline input steps result timing statistics analyses workers`. The default is the first four. */
  views?: string;
  readonly?: boolean;
  /** The default follows the system. */
  theme?: "light" | "dark";
}

class PlaygroundElement extends HTMLElement {
  static observedAttributes = ["pipeline", "views", "readonly", "theme"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #watcher = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#load(),
    { rootMargin: LOAD_MARGIN },
  );
  #update: ((options: PlaygroundOptions) => void) | undefined;

  constructor() {
    super();
    const styles = new CSSStyleSheet();
    styles.replaceSync(":host { display: block } :host([hidden]) { display: none }");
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
    this.#update?.(this.#options());
  }

  /** If the download fails, the `<pre>` stays as it is. */
  async #load(): Promise<void> {
    this.#watcher.disconnect();
    const { mount } = await import("./mount");
    this.#update ??= mount(this.#root, (this.querySelector("pre") ?? this).textContent ?? "");
    this.#update(this.#options());
  }

  #options(): PlaygroundOptions {
    const theme = this.getAttribute("theme");
    return {
      pipeline: this.getAttribute("pipeline") ?? undefined,
      views: this.getAttribute("views") ?? undefined,
      readonly: this.hasAttribute("readonly"),
      theme: theme === "light" || theme === "dark" ? theme : undefined,
    };
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, PlaygroundElement);

/** How CommonMark and MkDocs, Sphinx, and Jekyll and Material for MkDocs mark a fenced `mlir` block. */
const MLIR_BLOCKS = "pre:has(> code.language-mlir), .highlight-mlir pre, .language-mlir pre, pre.language-mlir";

/**
 * Turns a site's fenced `mlir` blocks into playgrounds, and returns those.
 * A block's own `// RUN:` line wins over `options.pipeline`.
 */
export function upgradeCodeBlocks(options: PlaygroundOptions & { selector?: string } = {}): HTMLElement[] {
  const { selector = MLIR_BLOCKS, pipeline, views, readonly, theme } = options;
  const blocks = [...document.querySelectorAll(selector)].filter((block) => !block.closest(`${TAG}, .linenos`));
  return blocks.map((block) => {
    const playground = document.createElement(TAG);
    const hasRunLine = /^\s*\/\/\s*RUN:/m.test(block.textContent ?? "");
    for (const [name, value] of Object.entries({ pipeline: hasRunLine ? undefined : pipeline, views, theme })) {
      if (value !== undefined) playground.setAttribute(name, value);
    }
    playground.toggleAttribute("readonly", readonly === true);
    block.replaceWith(playground);
    playground.append(block);
    return playground;
  });
}
