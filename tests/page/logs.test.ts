import { strToU8, zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";
import { IN_FIREFOX } from "../browser/site";
import { eventually, folderWith, linkTo, useSite, type Visitor } from "./visitor";

const { visit } = useSite();

const WHOLE = readFileSync(new URL("../../web/page/examples/dumps.txt", import.meta.url), "utf8");
const [LOG = "", REPORT = ""] = WHOLE.split(/^(?====-)(?=.*\n *\.\.\. Exec)/m);
const STEPS = "symbol-dce \ncse @fill\nlower-affine @fill\nloop-invariant-code-motion @fill\nconvert-scf-to-cf ";

const click = (user: Visitor, text: string) =>
  user.page.locator(".listing .line.after", { hasText: text }).first().click();
const search = async (user: Visitor, text: string) => {
  await user.press("Search the steps");
  await user.page.getByRole("searchbox", { name: "Text to find in the steps" }).fill(text);
};

test("a log's steps count ops, and an op leads to the passes that made and moved it", async () => {
  const user = await visit("#example=log");
  await user.sees(".step .name").toBe(STEPS);
  await user.sees(".step .ops").toMatch(/^−1\n\+5\n/);
  await user.step("convert-scf-to-cf");
  await click(user, "arith.constant 2");
  await user.sees(".why li").toBe("created bylower-affine\nmoved byloop-invariant-code-motion");
  await user.expectAccessible();
  await user.press("lower-affine");
  await user.sees(".line.picked").toContain("arith.constant 2");
  await user.sees(".why li").toContain("moved by");
  await user.step("cse");
  await user.sees(".hint").toContain("Click an op");
});

test("a search narrows the steps of a log", async () => {
  const user = await visit("#example=log");
  await search(user, "scf.for");
  await user
    .sees(".step-search p")
    .toContain("First appears after lower-affine\nLast vanishes after convert-scf-to-cf");
  await user.sees(".step .ops").toBe("0 → 1\n1 → 0");
  await user.press("convert-scf-to-cf");
  await user.sees("[data-sought]").toContain("scf.for");
  await user.press("End the search");
  await user.sees(".step .name").toBe(STEPS);
});

test("a run goes on from a log's step, and can be searched too", async () => {
  const user = await visit(await linkTo({ source: LOG }));
  await user.step("cse");
  await user.press("Continue from this step");
  await user
    .reads("Pipeline")
    .toBe("builtin.module(func.func(lower-affine,loop-invariant-code-motion),convert-scf-to-cf)");
  await user.reads("Input IR").toMatch(/^module \{\n {2}func.func @fill.*arith.addi %0, %0/s);
  await search(user, "scf.for");
  await user
    .sees(".step-search p")
    .toContain("First appears after lower-affine\nLast vanishes after convert-scf-to-cf");
  await user.press("Undo");
  await user.sees(".step .name").toContain("lower-affine @fill");
});

test("a pasted timing report gives the steps their times", async () => {
  const user = await visit(await linkTo({ source: LOG }));
  await user.press("Add timing");
  await user.page.getByRole("textbox", { name: /--mlir-timing/ }).fill(REPORT);
  await user.press("Join it to the steps");
  await user.sees(".notice").toContain("times for 5 of the steps");
  await eventually(() => user.page.locator(".step .time").count()).toBe(5);
});

test("a second log shows the first difference", async () => {
  const user = await visit(await linkTo({ source: LOG }));
  await user.tab("Compare");
  await user.paste("Paste log B", LOG);
  await user.sees(".result-pane .empty").toContain("the same IR at every step");
  await user.paste("Paste log B", LOG.replaceAll("constant 32", "constant 31"));
  await user.sees(".divergence").toContain("A after lower-affine on @fill");
  await user.sees(".listing .line:not(.same)").toMatch(/constant 32.*constant 31/s);
  await user.expectAccessible();
});

test("a tree of dumps opens as a zip, and as a folder", async () => {
  const [, first = "", second = ""] = LOG.split(/^(?=\/\/ -----)/m);
  const user = await visit();
  const files = { "t/m/func_func_fill/0_0_cse.mlir": strToU8(second), "t/m/0_symbol-dce.mlir": strToU8(first) };
  await user.openFile("dumps.zip", Buffer.from(zipSync(files)));
  await user.sees(".step .name").toBe("symbol-dce \ncse @fill");
  if (IN_FIREFOX) return;
  const [chooser] = await Promise.all([user.page.waitForEvent("filechooser"), user.press("Open", /^Open a folder/)]);
  await chooser.setFiles(folderWith(join("m", "0_symbol-dce.mlir"), first));
  await user.sees(".step .name").toBe("symbol-dce ");
});

test("a long log stays out of the editor until it is asked for", async () => {
  const user = await visit();
  await user.openFile("long.log", `${LOG}${"noise\n".repeat(400_000)}`);
  await user.sees(".step .name").toBe(STEPS);
  await user.press("Show it anyway");
  await user.reads("Input IR").toContain("IR Dump After");
});
