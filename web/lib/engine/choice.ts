// Picks the module that a request needs, from its text alone. Parsing could not tell: where unregistered ops are
// allowed, a dialect that is missing gives no error, only another result.

import { beyondCore, files } from "../wasm/manifest.js";

export type ModuleName = "core" | "full";

/** All of the user's text that a call reads. */
export interface Needs {
  source?: string;
  pipeline?: string;
  script?: string;
  /** Set where the answer draws on passes or patterns that the text does not name. */
  everything?: boolean;
}

/**
 * A name counts wherever it ends a word: in a type, a string, an option or a comment. Too many matches cost a download,
 * and too few would change a result. So the builtin `tensor<…>` counts as its dialect, whose patterns may apply to it.
 */
const NAME = `(?<![%@^])(?:${beyondCore.map(spellings).join("|")})(?![\\w$])`;
/** In a string, `\6c` is an `l`. */
const ESCAPED_LETTER = "\\\\[3-7][0-9a-fA-F]";
const BEYOND_CORE = new RegExp(`${NAME}|${ESCAPED_LETTER}`);

function spellings(name: string): string {
  return name.replaceAll(".", "\\.").replaceAll("-", "[-_]");
}

/** A run's request comes again with each question about it, and its source may be long. */
const chosen = new WeakMap<Needs, ModuleName>();

export function moduleFor(needs: Needs): ModuleName {
  const name = chosen.get(needs) ?? (fitsCore(needs) ? "core" : "full");
  chosen.set(needs, name);
  return name;
}

/** A script can make any name at run time. */
function fitsCore({ source = "", pipeline = "", script, everything }: Needs): boolean {
  if (!files.core || script || everything) return false;
  return !BEYOND_CORE.test(pipeline) && !BEYOND_CORE.test(source);
}
