import { test } from "vitest";
import { EXAMPLES } from "../../web/page/examples";
import { eventually, linkTo, useSite } from "./visitor";

const { visit } = useSite();
const { workspace } = EXAMPLES.find(({ name }) => name === "polynomials")!;

test("a dialect travels in a link, and its lowered program runs with the right value", async () => {
  // The page knows an example's own script, and would not ask.
  const user = await visit(await linkTo({ ...workspace, script: `${workspace.script}// mine` }));
  await user.press("Run it");
  await user.step("lower-poly");
  await user.sees(".listing").toContain("scf.for");
  await user.tab("Run");
  await user.page.getByLabel("Arguments").fill("[2, 3, 0, 0], 10");
  await user.page.keyboard.press("Enter");
  await user.sees(".datum").toBe("Result 4896");
  await user.page.getByLabel("Check answers").check();
  const marks = user.page.locator(".verdict-mark");
  await eventually(() => marks.evaluateAll((all) => all.map((mark) => mark.dataset.verdict))).toEqual(
    Array(5).fill("holds"),
  );
});

test("a mistake in a declaration is reported at its line, and nothing else is", async () => {
  const script = workspace.script.replace('traits: ["constantLike"]', 'traits: ["constant"]');
  const line = script.split("\n").findIndex((text) => text.includes('["constant"]')) + 1;
  const user = await visit(await linkTo({ ...workspace, script }));
  await user.press("Run it");
  await user.sees(".problem").toMatch(new RegExp(`\\b${line}:\\d+.*there is no trait 'constant'`));
  await eventually(() => user.page.locator(".problem").count()).toBe(1);
});

test("the editors complete the dialect's ops and the library's names", async () => {
  const user = await visit("#example=polynomials");
  await user.sees(".verdict").not.toBe("");
  await user.editor("Input IR").press("ControlOrMeta+End");
  await user.page.keyboard.type("poly.ev");
  await user.sees("[role=option]").toContain("poly.evalThe value of a polynomial");
  await user.tab("JS pass");
  await user.editor("JavaScript passes").press("ControlOrMeta+End");
  await user.page.keyboard.type("Attribute.denseA");
  await user.page.getByRole("option", { name: /denseArray/ }).click();
  await user.reads("JavaScript passes").toMatch(/Attribute\.denseArray$/);
});
