// Each `js` block of these pages must print the `text` block after it.

import * as passlab from "passlab";
import { expect, test } from "vitest";
import dialects from "../../docs/dialects.md?raw";
import api from "../../docs/js-api.md?raw";

const page = api + dialects;

const AsyncFunction = (async () => {}).constructor;
const EXAMPLE = /^```js\r?\n(.*?)^```\s*^```text\r?\n(.*?)^```/gms;

const examples = page.split(/^#+ /m).flatMap((section) =>
  Array.from(section.matchAll(EXAMPLE), ([, code = "", output = ""]) => ({
    heading: section.slice(0, section.indexOf("\n")),
    code: code.replace(/import (\{.*?\}) from "passlab.*?"/s, "const $1 = passlab"),
    lines: output.trimEnd().split(/\r?\n/),
  })),
);

test("every example shows what it prints", () => {
  expect(examples).toHaveLength(page.split("```js").length - 1);
});

const canRun = ({ code }: { code: string }) => "Worker" in globalThis || !code.includes("new Engine");

test.each(examples.filter(canRun))("$heading", async ({ code, lines }) => {
  let printed = "";
  const log = (...values: unknown[]) => (printed += `${values.join(" ")}\n`);
  await passlab.init();
  await AsyncFunction("passlab", "console", code)(passlab, { log });
  expect(printed.trimEnd().split("\n")).toEqual(lines);
});
