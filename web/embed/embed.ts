// The embed's entry: it defines `<passlab-playground>`, and can put one in the place of each fenced block.
// This is all that a page pays for until an embed scrolls into view, so it imports no view up front.

import { codeOf, findBlocks, withGutter } from "./code-blocks";
import { defineElement, TAG } from "./element";

/** The element's attributes, as `upgradeCodeBlocks` takes them. */
export interface PlaygroundOptions {
  /** The default is the block's `// RUN:` line, or else `canonicalize`. */
  pipeline?: string;
  /**
   * Any of `pipeline input steps result script control-flow compare check run costs timing statistics analyses workers`.
   * The default is the first four.
   */
  views?: string;
  readonly?: boolean;
  /** The editors that can be changed, of `pipeline input script`. The default is all. */
  editable?: string;
  /** The `id` of an element whose text is a script with passes or dialects. */
  script?: string;
  /** The step that is selected at first: `input`, `output`, a pass's name, or its number from 1. */
  step?: string;
  /** Pipeline B of the `compare` view. */
  rival?: string;
  /** The function to run. */
  entry?: string;
  /** Its arguments, as in `1, [2.5, 3]`. */
  arguments?: string;
  /** What marks the reader's work: any of `checks result answer`. */
  exercise?: string;
  /** For `result`, what the function must print or return. */
  expect?: string;
  /** The default follows the system. */
  theme?: "light" | "dark";
  /** Where "Open in playground" leads; empty for no link. The default is the site that `embed.js` came from. */
  playground?: string;
}

/** The `detail` of a `passlab-marked` event. */
export interface Mark {
  solved: boolean;
  /** Why it is not solved yet. */
  reason?: string;
}

/** False while a server renders the page. */
const isInBrowser = typeof customElements !== "undefined";

if (isInBrowser) defineElement();

/**
 * Turns a site's fenced `mlir` blocks into playgrounds, and returns those. On a server it does nothing.
 * A block's own `// RUN:` line wins over `options.pipeline`.
 */
export function upgradeCodeBlocks(options: PlaygroundOptions & { selector?: string } = {}): HTMLElement[] {
  if (!isInBrowser) return [];
  const { selector, pipeline, readonly, ...others } = options;
  const blocks = findBlocks(selector).filter((block) => !block.closest(TAG));
  return blocks.map((block) => {
    const element = document.createElement(TAG);
    const hasRunLine = /^\s*\/\/\s*RUN:/m.test(codeOf(block));
    const attributes = { pipeline: hasRunLine ? undefined : pipeline, ...others };
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== undefined) element.setAttribute(name, value);
    }
    element.toggleAttribute("readonly", readonly === true);
    const replaced = withGutter(block);
    replaced.replaceWith(element);
    element.append(replaced);
    return element;
  });
}
