// Picks the module that a request needs, from its text alone. Parsing could not tell: where unregistered ops are
// allowed, a dialect that is missing gives no error, only another result.

import { beyondCore, files } from "../wasm/manifest.js";
import { nextTask } from "./pacer.js";
import { changeBetween } from "./text-change.js";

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

/** Searching this many characters takes about as long as a frame. */
const PIECE_CHARS = 5_000_000;

function spellings(name: string): string {
  return name.replaceAll(".", "\\.").replaceAll("-", "[-_]");
}

/** `coreSource` is a source that `core` can serve. The lines that this one shares with it are not searched again. */
export async function moduleFor(needs: Needs, coreSource = ""): Promise<ModuleName> {
  const { source = "", pipeline = "", script, everything } = needs;
  // A script can make any name at run time.
  if (!files.core || script || everything || BEYOND_CORE.test(pipeline)) return "full";
  const lines = changedLines(coreSource, String(source));
  for (let from = 0; from < lines.length;) {
    if (from > 0) await nextTask();
    const to = lines.indexOf("\n", from + PIECE_CHARS) + 1 || lines.length;
    if (BEYOND_CORE.test(lines.slice(from, to))) return "full";
    from = to;
  }
  return "core";
}

function changedLines(old: string, now: string): string {
  const { from, insert } = changeBetween(old, now);
  const start = now.slice(0, from).lastIndexOf("\n") + 1;
  const end = now.indexOf("\n", from + insert.length);
  return now.slice(start, end < 0 ? undefined : end);
}
