import { test } from "vitest";
import { eventually, linkTo, useSite } from "./visitor";

const { visit } = useSite();

test("errors are marked in place, after non-ASCII text too, and the last result stays", async () => {
  const user = await visit();
  await user.sees(".listing").toContain("@scale");
  await user.paste("Input IR", '// é😀\r\nfunc.func @f() attributes {a = "😀"} { return %none : i32 }');
  await user.sees(".cm-lintRange-error").toBe("%none");
  await user.sees(".input .problem").toMatch(/2:47.*undeclared SSA value/);
  await user.sees(".listing").toContain("@scale");
  await user.expectAccessible();

  await user.paste("Input IR", "module {}");
  await user.paste("Pipeline", "builtin.module(cze)");
  await user.sees(".problem").toMatch(/1:16.*cze.*cse/s);
  await user.paste("Pipeline", "builtin.module(func.func(cse))");
  await user.sees(".problem.warning").toContain("this anchor matched no op");
});

test("the editors complete names and go to a definition", async () => {
  const user = await visit(await linkTo({ source: "func.func @f(%a: i32) {\n  return\n}", pipeline: "cse" }));
  await user.sees(".listing").toContain("@f");
  await user.editor("Input IR").press("End");
  await user.page.keyboard.type("\n%b = arith.xor");
  await user.page.getByRole("option", { name: /arith\.xori.+/ }).click();
  await user.page.keyboard.type(" %a, %a : i32");
  await user.page
    .locator(".editor .token-value")
    .last()
    .click({ modifiers: ["ControlOrMeta"] });
  await user.sees(".use").toBe("%a\n%a\n%a");
  await user.page.keyboard.type("%z: i1, ");
  await user.reads("Input IR").toContain("@f(%z: i1, %a: i32) {\n%b = arith.xori %a, %a");

  await user.editor("Pipeline").press("End");
  await user.page.keyboard.type(", canonicalize{top");
  await user.page.getByRole("option", { name: /top-down/ }).click();
  await user.reads("Pipeline").toBe("cse, canonicalize{top-down=}");
});

test("a pipeline is pasted as a command, edited as a list and extended by a suggestion", async () => {
  const user = await visit();
  await user.sees(".listing").toContain("@scale");
  await user.paste("Pipeline", "mlir-opt in.mlir --cse --canonicalize");
  await user.reads("Pipeline").toBe("builtin.module(cse, canonicalize)");

  await user.press("Edit as list", "Move canonicalize up", "Options");
  await user.page.getByLabel("top-down").selectOption("false");
  await user.page.getByRole("checkbox", { name: "cse" }).uncheck();
  await user.reads("Pipeline").toBe("builtin.module(canonicalize{top-down=false}, !cse)");
  await user.sees(".step.pass .name").not.toContain("cse");
  await user.expectAccessible();

  await user.page.keyboard.press("Escape");
  await user.press("Suggest a pass", /^symbol-dce/);
  await user.sees(".step[data-outcome=changed] .name").toContain("symbol-dce");
});

test("pasted IR brings its RUN line, may have unregistered ops, and is told what passlab lacks", async () => {
  const user = await visit();
  await user.sees(".listing").toContain("@scale");
  await user.paste("Input IR", '// RUN: toy-opt %s --cse --verify-each | FileCheck %s\n"toy.print"() : () -> ()');
  await user.reads("Pipeline").toBe("builtin.module(cse)");
  await user.sees(".left-out").toContain("--verify-each");
  await user.sees(".listing").toContain("toy.print");
  await user.page.getByLabel("Allow unregistered ops").uncheck();
  await user.sees(".input .problem").toContain("unregistered dialect");

  await user.paste("Input IR", "nvvm.barrier0");
  await user.sees(".input .problem").toMatch(/MLIR.*dialect|dialect.*MLIR/);
  await user.paste("Pipeline", "xevm-attach-target");
  await user.sees(".problem").toContain("MLIR has this pass");
  await eventually(() => user.page.locator(".problem", { hasText: "did you mean" }).count()).toBe(0);
});

test("a pipeline needs no root anchor, and its errors stay in place", async () => {
  const user = await visit(await linkTo({ source: "func.func @f() {\n  return\n}", pipeline: "func.func(cse)" }));
  await user.sees(".step[data-outcome=unchanged] .name").toMatch(/func\.func.*cse/s);
  await user.paste("Pipeline", "func.func(cze)");
  await user.sees(".cm-lintRange-error").toBe("cze");
  await user.sees(".problem").toContain("1:11");
});

test("a pass is written in JavaScript, completed in the pipeline, and run", async () => {
  const user = await visit(await linkTo({ source: "func.func @f() {\n  return\n}", pipeline: "cse" }));
  await user.tab("JS pass");
  await user.paste(
    "JavaScript passes",
    `passlab.registerPass({ argument: "stamp" }, (op) => op.setAttribute("my.stamp", true));`,
  );
  await user.paste("Pipeline", "stamp");
  await user.sees(".line.changed").toContain("my.stamp = true");
  await user.paste("Pipeline", "stam");
  await user.sees(".problem").toContain("did you mean 'stamp'");
  await user.page.keyboard.press("Control+Space");
  await user.sees("[role=option]").toContain("stamp");
});

test("an error that appears below the input leaves the line that is being typed in view", async () => {
  const user = await visit();
  await user.paste("Input IR", "// A line.\n".repeat(100));
  await user.page.keyboard.insertText("nonsense");
  await user.sees(".problem").toContain("nonsense");
  const bottomOf = (selector) =>
    user.page
      .locator(selector)
      .last()
      .evaluate((it) => it.getBoundingClientRect().bottom);
  await eventually(
    async () => (await bottomOf(".input .cm-scroller")) - (await bottomOf(".input .cm-line")),
  ).toBeGreaterThan(-1);
});
