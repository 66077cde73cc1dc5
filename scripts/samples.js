// Reads the IR that scripts take as samples.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./command.js";

/**
 * @param {string} folder
 * @param {string} extension
 */
export function filesIn(folder, extension) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(extension));
  return names.sort().map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }));
}

/** The files under tests/mlir, each with the flags of its `RUN:` line. */
export function mlirTests() {
  return filesIn(join(root, "tests", "mlir"), ".mlir").map(({ name, text }) => {
    const words = /^\/\/ RUN:(.*)/.exec(text)?.[1]?.match(/(?:[^\s'"]|'[^']*'|"[^"]*")+/g) ?? [];
    return { name, text, flags: words.map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2")) };
  });
}
