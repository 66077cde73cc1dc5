// Makes a whole program of a few quoted ops.

import { bindings } from "../runtime.js";
import type { ParseOptions } from "../types.js";

/**
 * Puts ops that use undefined values in a function, which takes those values and returns the results that nothing uses.
 * Undefined if the text is no such fragment.
 */
export function wrapFragment(
  text: string,
  options: Pick<ParseOptions, "allowUnregisteredDialects"> = {},
): string | undefined {
  if (typeof text !== "string") throw new TypeError(`expected the text of a fragment, found ${typeof text}`);
  return bindings().wrapFragment(text, Boolean(options.allowUnregisteredDialects));
}
