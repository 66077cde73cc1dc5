import { expect, test } from "vitest";
import { eventually, linkTo, useSite, type Visitor } from "./visitor";

const { visit } = useSite();

const marks = (user: Visitor) =>
  eventually(() => user.page.locator(".verdict-mark").evaluateAll((all) => all.map((mark) => mark.dataset.verdict)));

const checkAnswers = (user: Visitor) => user.page.getByLabel("Check answers").check();

test("a wrong rewrite is named, run, reduced and brought back", async () => {
  const user = await visit("#example=halving");
  await marks(user).toEqual(["holds", "holds", "changed", "holds"]);
  await user.sees(".verdict").toContain("ShiftForDivide in my-pass: for x = -1 the result was 0, and is now -1");
  await user.press("Use these arguments");
  await user.sees(".datum").toBe("Result -1");
  await user.expectAccessible();
  await user.step("Input");
  await user.sees(".datum").toBe("Result 0");

  await user.press("Reduce");
  await user.sees(".notice").toContain("Reduced 9 ops and 3 passes to 4 ops and 1 pass.");
  await user.reads("Input IR").not.toContain("@square");
  expect(String(await user.save("Save the test"))).toMatch(/^\/\/ RUN: .*my-pass.*--check-each/);
  await user.press("Undo");
  await user.reads("Input IR").toContain("@square");
});

test("an error reduces", async () => {
  const user = await visit("#example=failing");
  await user.press("Reduce");
  await user.sees(".notice").toMatch(/to \d ops and 1 pass\./);
  await user.sees(".problems").toContain("divides by zero");
});

test("a reduction shows progress, and stopping it leaves the text alone", async () => {
  const source = "func.func @f() { return }";
  const script = `passlab.registerPass({ argument: "fussy" }, (op, pass) => {
    while (op.regions[0].blocks[0].operations.length === 0);
    pass.signalPassFailure();
  });`;
  const user = await visit(await linkTo({ source, script, pipeline: "fussy" }));
  await user.press("Run it", "Reduce");
  await user.sees(".reducing").toContain("2 ops and 1 pass");
  await user.press("Stop reducing");
  await user.tab("Run");
  await user.sees(".run .summary").toContain("1 op ran");
  await user.reads("Input IR").toBe(source);
});

test("the Run tab shows output, leaks, a stop with its callers, and the limit on depth", async () => {
  const source = `func.func @main(%x: i32) {
  vector.print %x : i32
  %kept = memref.alloc() : memref<4xi32>
  %y = call @divide(%x) : (i32) -> i32
  return
}
func.func @divide(%x: i32) -> i32 {
  %y = arith.divsi %x, %x : i32
  return %y : i32
}
func.func @endless() {
  affine.for %i = 0 to 1 { func.call @endless() : () -> () }
  return
}`;
  const user = await visit(await linkTo({ source, pipeline: "symbol-dce" }));
  await user.tab("Run");
  await user.sees(".run .problem").toContain("16 bytes are never freed");
  await user.page.getByLabel("Arguments").fill("0");
  await user.page.keyboard.press("Enter");
  await user.sees(".run .output").toBe("0\n");
  await user.sees(".run .problem").toMatch(/8:8undefined behaviour in 'arith.divsi'.*4:8called from @main/s);
  await user.page.locator(".run select").selectOption("endless");
  await user.sees(".run .problem").toMatch(/nest more than \d{3,} deep/);
});

test("tiling lowers the cache misses, and counts shade the listing", async () => {
  const user = await visit("#example=tiling");
  const misses = ".reports td:nth-child(5)";
  // Each matrix has 1,024 lines. Untiled, every store misses.
  await user.sees(misses).toBe("17,408\n2,048");
  await user.page.getByLabel("Cache").selectOption("1,024 KiB");
  await user.sees(misses).toBe("2,048\n2,048");
  await user.expectAccessible();
  await user.tab("Run");
  await user.sees(".listing .count").toContain("16,384×");
});

test.each(["network", "vectors"])("the example %s keeps its answer down to LLVM", async (name) => {
  const user = await visit(`#example=${name}`);
  await checkAnswers(user);
  await user.sees(".verdict").toContain("Every pass that ran keeps the answer");
  await user.tab("Run");
  await user.sees(".datum").toMatch(/^Result [[\d]/);
});

test("a step that cannot be run is not shown as a success", async () => {
  const source = "func.func private @far()\nfunc.func @f() { call @far() : () -> () return }";
  const user = await visit(await linkTo({ source, pipeline: "cse" }));
  await checkAnswers(user);
  await marks(user).toEqual(["unchecked", "unchecked"]);
  await user.sees(".verdict").toMatch(/^Not checked: .*far/);
});

test("the dumps of a log are checked", async () => {
  const dump = (pass: string, value: number) => `// -----// IR Dump After Pass (${pass}) //----- //
func.func @f() -> i32 {
  %c = arith.constant ${value} : i32
  return %c : i32
}
`;
  const user = await visit(await linkTo({ source: dump("first", 1) + dump("second", 1) + dump("third", 2) }));
  await checkAnswers(user);
  await marks(user).toEqual(["unchecked", "holds", "changed"]);
  await user.step("third");
  await user.sees(".verdict").toContain("third: the result was 1, and is now 2");
});
