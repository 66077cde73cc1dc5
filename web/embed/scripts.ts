// The scripts of a page's embeds. Those that name one element share its text, also once a reader has edited that.

import { signal, type Signal } from "@preact/signals";
import { dedent } from "../views/text/dedent";
import { codeOf } from "./code-blocks";

export interface SharedScript {
  /** As the page's author wrote it. */
  authored: string;
  text: Signal<string>;
}

const scripts = new WeakMap<Element, SharedScript>();

/** Absent if no element has that `id`. */
export function scriptOf(id: string | undefined): SharedScript | undefined {
  const element = id ? document.getElementById(id) : null;
  if (!element) return undefined;
  const authored = dedent(codeOf(element));
  const script = scripts.get(element) ?? { authored, text: signal(authored) };
  scripts.set(element, script);
  return script;
}
