import * as passlab from "passlab";
import { expect, test } from "vitest";
import { printedBy } from "../../crate/wasm/tests/examples.js";
import { documentedExamples } from "../../scripts/examples.js";

test.each(documentedExamples().filter(({ needsBrowser }) => !needsBrowser))("$heading", async ({ code, output }) => {
  await passlab.init();
  expect(output).not.toBe("");
  expect(await printedBy(code, passlab)).toBe(output);
});
