// An input of many ops: its diff comes in parts, and an edit reuses the last run.

import { expect, test } from "vitest";
import { eventually, linkTo, useSite } from "./visitor";

const { visit } = useSite();

const FUNCTIONS = 5000;
const functionOf = (number) => `func.func @f${number}(%a: i32) -> i32 {
  %b = arith.muli %a, %a : i32
  %c = arith.muli %a, %a : i32
  %d = arith.addi %b, %c : i32
  return %d : i32
}
`;

async function opened() {
  const user = await visit();
  const functions = Array.from({ length: FUNCTIONS }, (_, number) => functionOf(number));
  await user.openFile(
    "many.mlir",
    `// RUN: mlir-opt --pass-pipeline='builtin.module(func.func(cse))'\n${functions.join("")}`,
  );
  await user.sees(".change-counts").toContain("5,000 removed");
  return user;
}

test("a large diff grows as it is scrolled, and is copied and shown whole on request", async () => {
  const user = await opened();
  const listing = user.page.locator(".listing");
  const height = () => listing.evaluate((element) => element.scrollHeight);
  const first = await height();
  await listing.evaluate((element) => (element.scrollTop = element.scrollHeight));
  await eventually(height).toBeGreaterThan(3 * first);
  await eventually(() => listing.evaluate((element) => element.scrollTop)).toBeGreaterThan(first / 2);

  await user.press("Copy this IR");
  await eventually(() => user.page.evaluate(() => navigator.clipboard.readText())).toContain(`@f${FUNCTIONS - 1}(`);

  await user.page.getByRole("button", { name: "Show the rest" }).dispatchEvent("click");
  await user.sees(".listing").not.toContain("Show the rest");
  await listing.evaluate((element) => (element.scrollTop = element.scrollHeight));
  await user.sees(".listing").toContain(`@f${FUNCTIONS - 1}(`);
});

test("an edit reuses the other functions, and the reports say so", async () => {
  const user = await opened();
  await user.editor("Input IR").locator(".cm-line").nth(4).click();
  await user.page.keyboard.press("End");
  await user.page.keyboard.insertText("\n  %e = arith.muli %a, %a : i32");
  await user.sees(".change-counts").toContain("5,001 removed");
  await user.sees(".reports").toContain("4,999 of 5,000 runs of a pass were reused");
  await user.press("Run all again");
  await user.sees(".reports").not.toContain("were reused");
});

test("the engine warms up while a file is picked, and the result on screen stays whole", async () => {
  const user = await visit(await linkTo({ source: functionOf(1), pipeline: "cse" }));
  await user.sees(".change-counts").toContain("1 removed");
  await user.page.evaluate(`window.diffs = 0;
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message.method === "diff") window.diffs++;
      post.call(this, message);
    };
    undefined`);
  await Promise.all([user.page.waitForEvent("filechooser"), user.press("Open", /^Open a file/)]);
  // Only a run that succeeded has a diff, and the engine keeps fewer runs than this.
  await eventually(() => user.page.evaluate("window.diffs")).toBeGreaterThan(5);
  await user.step("Input");
  await user.sees(".listing").toMatch(/@f1\(.*%c = arith\.muli/s);
  await user.reads("Input IR").toBe(functionOf(1));
});

test("a marker that is typed cuts it into chunks", async () => {
  const user = await opened();
  await user.editor("Input IR").locator(".cm-line").first().click();
  await user.page.keyboard.press("End");
  await user.page.keyboard.insertText(" --split-input-file\nfunc.func private @alone()\n// -----");
  await user.sees(".listing").toMatch(/^(?!.*@f0).*@alone/s);
});

test("a text that the editor takes in slices is there whole, and an edit changes nothing else", async () => {
  const user = await visit();
  const comments = Array.from({ length: 60_000 }, (_, line) => `// ${line} ${"é-".repeat(45)}\n`).join("");
  const source = `// RUN: mlir-opt --cse\n${comments}${functionOf(1)}`;
  await user.openFile("padded.mlir", source);
  await user.sees(".listing").toContain("@f1(");
  await user.editor("Input IR").getByText("// RUN: mlir-opt --cse").click();
  await user.page.keyboard.press("ControlOrMeta+End");
  await user.page.keyboard.insertText("func.func private @added()");
  await user.sees(".listing").toContain("@added");
  const saved = String(await user.save("Export", "Save input.mlir"));
  expect(saved === `${source}func.func private @added()`).toBe(true);
});
