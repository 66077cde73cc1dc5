// Each change, time and remark shows under the pass and the function that it belongs to.

import { expect, test } from "vitest";
import { eventually, linkTo, useSite, type Visitor } from "./visitor";

const { visit } = useSite();

const TWO = `func.func @busy(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}
func.func @idle(%x: i32, %y: i32) -> i32 {
  %kept = arith.addi %x, %y : i32
  return %kept : i32
}`;

const outcomes = (user: Visitor) =>
  eventually(() =>
    user.page.locator(".step.pass").evaluateAll((steps) => steps.map((step) => step.dataset.outcome ?? "unknown")),
  );
const focused = (user: Visitor) =>
  eventually(() => user.page.evaluate(() => document.activeElement?.getAttribute("aria-label")));
const pick = (user: Visitor, label: string) => user.page.getByLabel("Function", { exact: true }).selectOption(label);

const dump = (header: string, op: string) => `// -----// IR Dump ${header} //----- //\n${op}\n\n`;
const kernel = (...ops: string[]) => ["gpu.func @f() {", ...ops.map((op) => `  ${op}`), "  gpu.return", "}"].join("\n");
const around = (opening: string, ...ops: string[]) => `${opening} {\n${ops.join("\n").replace(/^/gm, "  ")}\n}`;

test("a log keeps the functions of two modules apart, under colours, timestamps and options", async () => {
  const [a, b] = [kernel("my.one", "my.one"), kernel("my.two")];
  const log =
    dump("After FirstPass: first", around("module", around("gpu.module @a", a), around("gpu.module @b", b))) +
    dump("After CSEPass: cse{deep=true}", b) +
    dump("After CSEPass: cse{deep=true}", kernel("my.one"));
  const user = await visit();
  await user.drop("ci.log", log.replace(/^.*\n/gm, "2026-03-01T10:00:00.1234567Z \x1b[0m$&"));
  await user.sees(".step .name").toBe("first \ncse @b::@f deep=true\ncse @a::@f deep=true");
  await outcomes(user).toEqual(["unknown", "unchanged", "changed"]);
  await user.sees(".line.removed").toBe("  my.one");
  await pick(user, "@b::@f");
  await outcomes(user).toEqual(["unknown", "unchanged"]);
});

test("a log may have one dump, or only dumps before passes", async () => {
  const user = await visit();
  await user.drop("one.log", dump("After Lower Failed (lower)", kernel("my.op")));
  await outcomes(user).toEqual(["failed"]);
  await user.sees(".listing").toContain("my.op");

  await user.drop("before.log", dump("Before DCE (dce)", kernel("my.dead")) + dump("Before CSE (cse)", kernel()));
  await outcomes(user).toEqual(["changed", "unknown"]);
  await user.sees(".caption").toMatch(/^After dce/);
  await user.sees(".line.removed").toBe("  my.dead");
});

test("with a function picked, steps and the slider tell of that function alone", async () => {
  const source = `${TWO}\nmodule @inner {\n  func.func @deep() {\n    return\n  }\n}`;
  const user = await visit(
    await linkTo({ source, pipeline: "builtin.module(builtin.module(func.func(cse)), canonicalize)" }),
  );
  await user.sees("option").toBe("All 3 functions\n@deep\n@busy\n@idle");
  await pick(user, "@idle");
  await outcomes(user).toEqual(["skipped", "unchanged"]);
  await user.step("cse");
  await user.sees(".caption").toBe("cse did not run on @idle");
  await user.step("canonicalize");
  await user.sees(".caption").toBe("canonicalize changed nothing in @idle");
  await user.sees(".rewrites").toBe("");

  await pick(user, "@busy");
  await outcomes(user).toEqual(["skipped", "changed"]);
  await user.sees(".rewrites").toBe("Step through 2 rewrites in @busy");
  await user.press("Next rewrite");
  await user.sees(".line.removed").toContain("%sum = arith.addi");
  await user.page.keyboard.press("Enter");
  await user.sees(".rewrites").toMatch(/^2 of 2/);
  await user.sees(".line.removed").toBe("  %zero = arith.constant 0 : i32");
  await focused(user).toBe("Next rewrite");
});

const CALLER = `func.func private @add(%x: i32, %y: i32) -> i32 {
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}
func.func @main(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %result = call @add(%x, %zero) : (i32, i32) -> i32
  return %result : i32
}`;
const SCHEDULED = `module attributes {transform.with_named_sequence} {
${TWO}
transform.named_sequence @__transform_main(%root: !transform.any_op) {
  %all = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %all "marked" : !transform.any_op
  %done = transform.apply_registered_pass "canonicalize" to %all : (!transform.any_op) -> !transform.any_op
  transform.yield
}
}`;

test.each([
  ["inline", CALLER],
  ["transform-interpreter", SCHEDULED],
])("a canonicalize under %s has its own changes and its own slider", async (pipeline, source) => {
  const user = await visit(await linkTo({ source, pipeline }));
  await user.page.locator(".step.pass[data-outcome=changed]", { hasText: "canonicalize" }).click();
  await user.sees(".change-counts span").toBe("2 removed\n1 changed");
  await user.sees(".line.removed").toMatch(/^.*arith\.constant 0.*\n.*arith\.addi.*$/);
  await user.press("Next rewrite");
  await user.sees(".rewrites").toMatch(/^1 of 2: fold/);
  await user.sees(".change-counts span").toBe("1 removed\n1 changed");
  await user.page.locator(".line.removed").click();
  await user.sees(".why").toMatch(/erased by\s*canonicalize/);
});

test("the module is no function, and its function's loops and cases are drawn", async () => {
  const source = `func.func @f(%x: i32, %again: i1) {
  cf.switch %x : i32, [default: ^end, -1: ^spin, 7: ^spin]
^spin:
  cf.cond_br %again, ^spin, ^end
^end:
  return
}`;
  const user = await visit(await linkTo({ source, pipeline: "cse" }));
  await user.tab("Control flow");
  await user.sees(".caption").toBe("@f: 3 blocks");
  await eventually(() => user.page.getByLabel("Function").count()).toBe(0);
  await user.sees(".graph text").toBe("default\n-1, 7\ntrue\nfalse");
  const loop = await user.page.locator(".edge.back").evaluate((path: SVGPathElement) => {
    const block = [...document.querySelectorAll("foreignObject")][1]?.getBBox() ?? new DOMRect();
    const ends = [0, path.getTotalLength()].map((length) => path.getPointAtLength(length));
    return ends.map(({ x, y }) => Math.abs(x - block.x - block.width) < 1 && y > block.y && y < block.y + block.height);
  });
  expect(loop).toEqual([true, true]);
});

test("the body of a named linalg op stems from that op's line", async () => {
  const source = `func.func @f(%a: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}`;
  const user = await visit(await linkTo({ source, pipeline: "convert-linalg-to-loops" }));
  await user.page.locator(".line", { hasText: "arith.mulf" }).click();
  await user.sees(".why").toMatch(/input line 2\s*linalg\.matmul/);
  await user.step("Input");
  await user.press("Printing");
  await user.page.getByLabel("Generic form").check();
  await user.page.keyboard.press("Escape");
  await user.page.locator(".line", { hasText: "arith.addf" }).click();
  await user.sees(".why").toMatch(/^arith\.addf.*input line 2\s*linalg\.matmul/);
});

test("Compare takes no name for a difference, and follows the picked function", async () => {
  const source = `func.func @named() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %same = arith.muli %two, %one : i32
  return %same : i32
}
${TWO}`;
  const user = await visit(await linkTo({ source, pipeline: "canonicalize", rival: "sccp, cse" }));
  await user.tab("Compare");
  await user.sees(".result-pane .table").toContain("arith.addi");
  await pick(user, "@named");
  await user.sees(".caption").toBe("A 3 opsB 3 opsThe outputs are the same.");
  const names = await user.page.locator(".line", { hasText: "return" }).allTextContents();
  expect(new Set(names).size).toBe(2);
});

test("Steps and Timing give one time for an anchor and for a pass", async () => {
  const source = Array.from({ length: 40 }, (_, index) => TWO.replace(/@\w+/g, `$&${index}`)).join("\n");
  const user = await visit(await linkTo({ source, pipeline: "func.func(canonicalize, cse)" }));
  await outcomes(user).toEqual(["changed", "unchanged"]);
  const timeOf = (row: string) => user.page.locator(".table tr", { hasText: row }).locator("td").nth(1).textContent();
  const times = [await timeOf("'func.func' Pipeline"), await timeOf("Canonicalizer"), await timeOf("CSE")];
  await user.sees(".step:not(.end) .time").toBe(times.join("\n"));
});

test("an op lists the rules that did not apply to it, and closing its history returns the focus", async () => {
  const user = await visit(await linkTo({ source: TWO, pipeline: "cse, canonicalize" }));
  await user.page.locator(".line", { hasText: "%kept = " }).click();
  await user.page.getByText("Why did this not fold?").click();
  await user.sees(".attempts p").toMatch(/^canonicalize tried \d+ rules on it.$/);
  await user.sees(".attempts li").toMatch(/^fold\w+%y is not a constant$/m);
  await user.sees(".attempts li").toMatch(/^pattern\w+%x is not the result of 'arith\.\w+'$/m);
  await user.expectAccessible();
  await user.page.locator(".line", { hasText: "return %kept" }).click();
  await user.sees(".why").toContain("No pass tried a fold or a pattern on it.");
  await user.press("Close");
  await focused(user).toBe("IR");
});

test("the panes stay where they are when the first result comes", async () => {
  const user = await visit(await linkTo({ source: "func.func @f(", pipeline: "cse" }));
  await user.sees(".empty").toContain("Nothing ran");
  const boxes = () => Promise.all([".steps", ".result-pane"].map((pane) => user.page.locator(pane).boundingBox()));
  const before = await boxes();
  await user.paste("Input IR", TWO);
  await user.sees(".listing").toContain("@busy");
  expect(await boxes()).toEqual(before);
});

test("a pass that throws shows the user's lines first, once, and no others", async () => {
  const script = `function check() {
  throw new Error("no luck");
}
passlab.registerPass({ argument: "mine" }, (op) => op.walk(() => check()));`;
  const user = await visit(await linkTo({ source: TWO, pipeline: "func.func(mine)", script }));
  await user.press("Run it");
  await user.sees(".step[data-outcome=failed]").toContain("mine");
  await user
    .sees(".problems > ul > li")
    .toMatch(
      /^errorJS 2:9pass 'mine' threw Error: no luck(noteJS 4:\d+called from here)+note1:1while it ran on this op$/,
    );
});

test("a departure from mlir-opt shows quietly on its step and its function", async () => {
  const source = `func.func private @named()\n"my.use"() <{target = @named}> : () -> ()\n${TWO}`;
  const user = await visit(await linkTo({ source, pipeline: "cse, symbol-dce" }));
  await user.sees(".step:has(.departs) .name").toBe("symbol-dce ");
  await user.sees(".problem").toBe("");
  await user.step("symbol-dce");
  await user.sees(".departures").toMatch(/^departs from mlir-opt \(symbol-in-properties\): mlir-opt .*line [12]$/);
  await user.expectAccessible();
  await pick(user, "@idle");
  await user.sees(".departs, .departures").toBe("");
  await pick(user, "");
  await user.step("cse");
  await user.sees(".departures").toBe("");
});
