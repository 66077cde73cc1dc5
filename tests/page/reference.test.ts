// The op reference, in the manual and over the editor, the manual's search, and a dialect in IRDL.

import { test } from "vitest";
import { EXAMPLES } from "../../web/page/examples";
import { eventually, linkTo, useSite } from "./visitor";

const { visit } = useSite();

test("the search leads to an op's anchor, by keyboard alone", async () => {
  const reader = await visit("manual/index.html");
  const { page } = reader;
  await page.keyboard.press("/");
  await page.keyboard.type("cmpi");
  await reader.sees("[role=search] a b").toMatch(/^arith\.cmpi\n/);
  await reader.expectAccessible();
  await page.keyboard.press("Enter");
  await page.waitForURL(/ops-arith\.html#arith\.cmpi$/);
  await eventually(async () => (await page.locator('[id="arith.cmpi"]').boundingBox())?.y).toBeLessThan(200);
  await reader.sees('[id="arith.cmpi"] + p + dl').toMatch(/predicate: eq, ne, slt.*Traits.*Pure.*Folds/s);
  await reader.sees('[id="arith.cmpi"] + p + dl + pre').toContain("= arith.cmpi ");

  await page.getByRole("searchbox").fill("no such words anywhere");
  await reader.sees("[role=search] div").toContain("Nothing in the manual");
});

test("an op's card shows under the pointer, and on F1 for a name without its dialect", async () => {
  const source = "func.func @f(%a: i32) -> i1 {\n  %b = arith.cmpi slt, %a, %a : i32\n  return %b : i1\n}";
  const user = await visit(await linkTo({ source, pipeline: "cse" }));
  await user.sees(".listing").toContain("@f");
  await user.editor("Input IR").getByText("arith.cmpi").hover();
  await user.sees(".op-card").toMatch(/^arith\.cmpi.*predicate: eq, ne.*Folds.*func\.func @example/s);
  await user.expectAccessible();

  await user.editor("Input IR").getByText("return").click();
  await user.page.mouse.move(0, 0);
  await user.page.keyboard.press("F1");
  await user.sees(".op-card").toMatch(/^func\.return/);
  await user.page.keyboard.press("ArrowUp");
  await eventually(() => user.page.locator(".op-card").count()).toBe(0);
});

test("an op that the script defines has a card too", async () => {
  const script = `passlab.registerDialect({ name: "toy", ops: { drop: { description: "Drops <b>it</b>.", operands: { it: "any" } } } });`;
  const source = 'func.func @f(%a: i32) {\n  "toy.drop"(%a) : (i32) -> ()\n  return\n}';
  const user = await visit(await linkTo({ source, pipeline: "cse", script }));
  await user.press("Run it");
  await user.sees(".listing").toContain("toy.drop");
  await eventually(async () => {
    await user.editor("Input IR").getByText("toy.drop").click();
    await user.page.keyboard.press("F1");
    return user.page.locator(".op-card").count();
  }).toBe(1);
  await user.sees(".op-card").toMatch(/^toy\.drop Drops <b>it<\/b>\.\s*Syntax[^]*Operands\s*it: /);
});

test("a mistake in IRDL is marked at its line in the script, and is the only error", async () => {
  const { workspace } = EXAMPLES.find(({ name }) => name === "irdl")!;
  const user = await visit(await linkTo(workspace));
  await user.sees(".listing").toContain('"units.add"');
  await user.paste(
    "Input IR",
    workspace.source.replace('!width = !units.quantity<"m">', '!width = !units.quantity<"s">'),
  );
  await user.sees(".problem.error").toMatch(/expected '!units.quantity<"m">' but got '!units.quantity<"s">'/);
  await user.tab("JS pass");
  await user.paste("JavaScript passes", workspace.script.replace("#builtin.string", "#builtin.text"));
  await user
    .sees(".problem.error")
    .toMatch(/^error\s*JS 5:13\s*IRDL: no registered attribute with name #builtin.text$/);
});
