import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { EXAMPLES } from "../../web/page/examples";
import { eventually, linkTo, useSite } from "./visitor";

const { visit, profile } = useSite();

test("the page opens with a run, whose steps show what each pass did to each op", async () => {
  const user = await visit();
  await user.sees(".step[data-outcome=changed] .name").toMatch(/canonicalize.*cse.*loop-invariant.*symbol-dce/s);
  await user.sees(".threads").toMatch(/\d+ threads?/);
  await user.expectAccessible();
  await eventually(() => user.page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);

  await user.step("cse");
  await user.sees(".line.removed").toBe("      %bias = arith.muli %k, %k : i32");
  await user.page.locator(".line.removed").click();
  await user.sees(".why").toMatch(/input line 12.*erased by\s*cse/);

  await user.page.getByRole("tree").press("ArrowDown");
  await user.sees(".change-counts").toBe("1 moved");
  await user.press("Side by side");
  await user.page.emulateMedia({ colorScheme: "dark" });
  await user.expectAccessible();

  await user.press("Result", "Printing");
  await user.page.getByLabel("mlir-opt's exact text").check();
  await user.sees(".listing").toContain("%0 = arith.muli %arg1, %arg1 : i32");
  await user.page.getByLabel("Generic form").check();
  await user.sees(".listing").toMatch(/"arith\.muli"\((%arg\d), \1\)/);
});

test("steps have op counts and times, narrow to a function, and hide where they changed nothing", async () => {
  const user = await visit();
  await user.sees(".step").toMatch(/^Input 19 ops.*cse −1[\d.]+ m?s.*Output 13 ops$/s);
  await user.sees(".change-counts span").toBe("1 added\n7 removed\n3 changed\n1 moved");
  await user.page.getByLabel("Function").selectOption("@unused");
  await user.sees(".listing").not.toContain("@scale");
  await user.sees(".step[data-outcome=unchanged] .name").toContain("cse");
  await user.page.getByLabel("Hide unchanged").check();
  await user.sees(".step .name").toBe("Input \nsymbol-dce \nOutput ");
});

test("an op names the fold that made it and its input line, and large constants are elided", async () => {
  const source = `func.func @f() -> (i32, tensor<20xi8>) {
  %t = arith.constant dense<[${Array.from({ length: 20 }, (_, index) => index)}]> : tensor<20xi8>
  %a = arith.constant 6 : i32
  %b = arith.muli %a, %a : i32
  return %b, %t : i32, tensor<20xi8>
}`;
  const user = await visit(await linkTo({ source, pipeline: "canonicalize" }));
  await user.page.locator(".line.added").click();
  await user.sees(".why").toMatch(/stems from\s*input line 4.*created by\s*canonicalize\s*constant_product/);
  await user.sees(".revealed").toContain("%b = arith.muli");
  await user.press("Printing");
  await user.page.getByLabel("Elide large constants").check();
  await user.sees(".listing").toContain("__elided__");
});

test("a failed conversion shows the illegal op and the patterns that were tried", async () => {
  const user = await visit("#example=illegal");
  await user.sees(".step[data-outcome=failed] .name").toContain("arith-expand");
  await user
    .sees(".result-pane .problem.error")
    .toMatch(/legalize operation 'arith\.truncf'.*tried: .*BFloat16TruncF/s);
  await user.sees(".cm-lintRange-error").toContain("arith.truncf");
  await user.expectAccessible();
});

test("the matmul is one function all the way to LLVM", async () => {
  const user = await visit("#example=matmul");
  await user.press("Result");
  await user.sees(".listing").toContain("llvm.fmul");
  await user.sees(".listing").not.toMatch(/(linalg|affine|arith|memref|builtin|cf)\./);
  await eventually(() => user.page.getByLabel("Function").count()).toBe(0);
  await user.tab("Control flow");
  await user.sees(".graph").toContain("llvm.cond_br");
  await user.tab("IR");
  await user.step("canonicalize");
  await user.press("Diff", "Next rewrite");
  await user.step("convert-func-to-llvm");
  await user.sees(".listing").toMatch(/func\.func @matmul.*llvm\.func @matmul/s);
});

test("canonicalize steps one rewrite at a time", async () => {
  const user = await visit("#example=folding");
  await user.step("canonicalize");
  await user.press("Next rewrite");
  await user.sees(".rewrites").toMatch(/1 of \d+: /);
  await user.page.getByRole("slider", { name: "Rewrite" }).press("End");
  await user.press("Result");
  await user.sees(".listing").toContain("86400");
  await user.sees(".listing").not.toContain("arith.subi");
});

test("every example does something, and only those that should fail do", async () => {
  const user = await visit();
  for (const { name, title } of EXAMPLES) {
    await user.press("Examples", new RegExp(`^${title} `));
    await eventually(async () => user.page.url()).toContain(`#example=${name}`);
    const failure = { failing: "divides by zero", illegal: "failed to legalize" }[name];
    await user.step(failure ? "At the failure" : name === "log" ? "cse" : "Output");
    if (!failure) await user.sees(".change-counts").not.toBe("");
    await user.sees(".problems > ul > li").toEqual(failure ? expect.stringContaining(failure) : "");
  }
});

test("the reports sort, and download in each format", async () => {
  const user = await visit();
  await user.sees(".table td:first-child").toMatch(/^Total\n'func.func' Pipeline\nCanonicalizer/);
  await eventually(() => user.page.locator(".bar").first().getAttribute("style")).toBe("--share: 1;");
  await user.press("List", "Name");
  await user.sees(".table td:first-child").toMatch(/Canonicalizer.*SymbolDCE/s);
  expect(String(await user.download(/CSV/))).toMatch(/^Depth,Name,Wall time.*\r\n0,/);
  const { traceEvents } = JSON.parse(String(await user.download(/^Chrome trace/)));
  expect(traceEvents).toContainEqual(expect.objectContaining({ ph: "X", name: "cse" }));
  const dumps = Object.entries(unzipSync(await user.download(/zip/)));
  expect(dumps.map(([path, bytes]) => `${path}: ${strFromU8(bytes)}`)).toContainEqual(
    expect.stringMatching(/func_func_scale\/.*cse\.mlir: .*func\.func @scale/s),
  );

  await user.tab("Statistics");
  await user.sees(".table tr").toMatch(/^Pass.*\nCSE\nnum-cse'd1/s);
  await user.press("Pipeline");
  await user.sees(".table tr").toMatch(/'func.func' Pipeline.*num-cse'd1/s);
  await user.tab("Analyses");
  await user.sees(".table").toContain("DominanceInfo");
  await user.tab("Workers");
  await user.sees(".workers > span").toMatch(/^Worker \d/);
  await user.sees(".legend").toContain("symbol-dce");
  await user.expectAccessible();
});

test("a function's graph follows the step, and two pipelines are compared", async () => {
  const user = await visit("#example=branches");
  await user.tab("Control flow");
  await user.sees(".graph .block").toMatch(/\^bb1\(%\w+: i32\)%more = arith\.cmpi ugt, .*cf\.cond_br %more/);
  await user.sees(".graph text").toMatch(/^true\nfalse/);
  await user.expectAccessible();
  await user.step("Input");
  await user.sees(".caption").toContain("@collatz: 1 block");

  await user.tab("Compare");
  await user.sees(".caption").toContain("The outputs are the same");
  await user.paste("Pipeline B", "cse");
  await user.sees(".result-pane .table tr").toContain("scf.while01+1");
  await user.sees(".caption").toMatch(/A \d+ ops in [\d.]+ m?sB \d+ ops in [\d.]+ m?s/);
  await user.expectAccessible();
});

test("on a phone nothing is wider than the screen", async () => {
  const user = await visit(
    "",
    await profile({ viewport: { width: 375, height: 700 }, isMobile: true, hasTouch: true }),
  );
  await user.step("canonicalize");
  await user.sees(".rewrites").toContain("Step through");
  await eventually(() => user.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  await user.expectAccessible();
});
