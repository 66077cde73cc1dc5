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
  expect(await user.page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);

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
  await user.sees(".listing").toContain('"arith.muli"(%arg1, %arg1)');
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

test("every example does something, and only the failing one fails", async () => {
  const user = await visit();
  for (const { name, title } of EXAMPLES) {
    await user.press("Examples", new RegExp(`^${title} `));
    await eventually(async () => user.page.url()).toContain(`#example=${name}`);
    await user.step(name === "failing" ? "At the failure" : "Output");
    await user.sees(".change-counts").not.toBe("");
    const problems = await user.page.locator(".problems > ul > li").allTextContents();
    expect(problems, name).toEqual(name === "failing" ? [expect.stringContaining("divides by zero")] : []);
  }
});

test("the reports sort, and download in each format", async () => {
  const user = await visit();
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
  await user.sees(".table tr").toMatch(/num-cse'd1/);
  await user.tab("Analyses");
  await user.sees(".table").toContain("DominanceInfo");
  await user.tab("Workers");
  await user.sees(".legend").toContain("symbol-dce");
  await user.expectAccessible();
});

test("errors are marked in place, after non-ASCII text too, and the last result stays", async () => {
  const user = await visit();
  await user.sees(".listing").toContain("@scale");
  await user.paste("Input IR", '// é😀\r\nfunc.func @f() attributes {a = "😀"} { return %none : i32 }');
  await user.sees(".cm-lintRange-error").toBe("%none");
  await user.sees(".problem").toContain("undeclared SSA value");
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

test("a function's graph follows the step, and two pipelines are compared", async () => {
  const user = await visit("#example=branches");
  await user.tab("Control flow");
  await user.sees(".graph").toContain("cf.cond_br");
  await user.expectAccessible();
  await user.step("Input");
  await user.sees(".caption").toContain("@collatz: 1 block");

  await user.tab("Compare");
  await user.sees(".caption").toContain("The outputs are the same");
  await user.paste("Pipeline B", "cse");
  await user.sees(".result-pane .table tr").toContain("scf.while01+1");
  await user.expectAccessible();
});

test("markup in names, strings and diagnostics stays text", async () => {
  const markup = "<img src=x>";
  const source = `func.func @"${markup}"() { return }\nfunc.func @g() { "a.b"() {s = "${markup}"} : () -> () return }`;
  const user = await visit(await linkTo({ source, pipeline: "builtin.module(func.func(cse))" }));
  await user.page.getByLabel("Function").selectOption(`@${markup}`);
  await user.sees(".listing").toContain(markup);
  await user.tab("Control flow");
  await user.sees(".caption").toContain(markup);
  await user.press("By function");
  await user.sees(".table").toContain(markup);
  await user.paste("Input IR", `func.func @f() { call @"${markup}"() : () -> () return }`);
  await user.sees(".problem").toContain(markup);
  expect(await user.page.locator("main img").count()).toBe(0);
});

test("on a phone nothing is wider than the screen", async () => {
  const user = await visit(
    "",
    await profile({ viewport: { width: 375, height: 700 }, isMobile: true, hasTouch: true }),
  );
  await user.step("canonicalize");
  await user.sees(".rewrites").toContain("Step through");
  expect(await user.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await user.expectAccessible();
});
