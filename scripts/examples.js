// The examples of docs/js-api.md, for the tests that run them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./command.js";

/**
 * Each `js` block, with the `text` block after it as what it prints. `code` is the body of an async function that
 * has the library as `passlab`.
 */
export function documentedExamples() {
  const page = readFileSync(join(root, "docs", "js-api.md"), "utf8").replaceAll("\r\n", "\n");
  return page.split(/^#+ /m).flatMap((section) =>
    Array.from(section.matchAll(/^```js\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms), ([, code = "", output = ""]) => ({
      heading: section.slice(0, section.indexOf("\n")),
      code: code.replace(/import (\{.*?\}) from "passlab.*?"/s, "const $1 = passlab"),
      output: output.trimEnd(),
      needsBrowser: code.includes("new Engine"),
    })),
  );
}
