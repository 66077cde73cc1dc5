import { expect, test } from "vitest";
import { EXAMPLES } from "../../web/page/examples";
import { linkTo, useSite } from "./visitor";

const EMBED = `<!doctype html><title>Docs</title><script type="module" src="embed.js"></script>
  <passlab-playground><pre>%y = arith.andi %x, %x : i8</pre></passlab-playground>`;

const { visit } = useSite({ pages: { "docs.html": EMBED } });

test("foreign ops open by default, are marked, and keep their text through passes", async () => {
  const { workspace } = EXAMPLES.find(({ name }) => name === "foreign")!;
  const user = await visit(await linkTo(workspace));
  await user.sees(".line").toContain("stablehlo.multiply %sum, %sum : tensor<4xf32>");
  await user.sees(".cm-line .foreign").toMatch(/^stablehlo\.add\n/);
  expect(await user.copy("Export", /command/)).toContain("mlir-opt needs the dialect stablehlo");
});

test("a box declares a fact, by a comment that passes then heed", async () => {
  const source = "func.func @f(%x: i32) {\n  %idle = acme.mix %x\n  acme.emit %x\n  return\n}\n";
  const user = await visit(await linkTo({ source, pipeline: "cse" }));
  await user.press("Foreign ops");
  await user.page.getByRole("checkbox", { name: "acme.mix is pure" }).check();
  await user.reads("Input IR").toMatch(/^\/\/ passlab: pure acme.mix\nfunc/);
  await user.sees(".line.removed").toContain("acme.mix");
  await user.expectAccessible();
});

test("ops with undefined values are wrapped in a function on request", async () => {
  const source = "%zero = arith.constant 0 : i32\n%y = arith.addi %x, %zero : i32";
  const user = await visit(await linkTo({ source, pipeline: "canonicalize" }));
  await user.press("Wrap them in one");
  await user.reads("Input IR").toMatch(/^func.func @fragment\(%x: i32\) -> i32 \{\n {2}%zero/);
  await user.sees(".line.after").toContain("return %x : i32");
  await user.press("Undo");
  await user.reads("Input IR").toBe(source);
});

test("an embed offers that too", async () => {
  const reader = await visit("docs.html");
  await reader.press("Wrap them in one");
  await reader.sees(".line.after").toContain("return %x : i8");
});
