// What follows the language of a fenced block: the attributes of its embed, the `id` of a script, or `solution`.

import { escapeHtml } from "../views/text/html.js";

export interface Fence {
  language: string;
  /** As HTML, with a space before each. */
  attributes: string;
  isSolution: boolean;
}

export function readFence(info: string): Fence {
  const [[language = ""] = [], ...words] = info.matchAll(/([\w-]+)(?:="([^"]*)")?/g);
  const attributes = words.map(([, name, value = ""]) => ` ${name}="${escapeHtml(value)}"`).join("");
  return { language, attributes, isSolution: words.some(([word]) => word === "solution") };
}
