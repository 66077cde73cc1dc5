// Lessons in embeds, by way of the manual's course.

import { expect, test } from "vitest";
import { eventually, useSite } from "./visitor";

const { visit } = useSite();

const EDITORS = { mlir: "Input IR", js: "JavaScript passes", text: "Pipeline" };

async function course() {
  const reader = await visit("manual/course.html");
  await reader.page.evaluate(`addEventListener("passlab-marked", ({ target, detail }) => (target.mark = detail))`);
  const replace = async (embed, editor, text) => {
    await embed.getByRole("textbox", { name: editor, exact: true }).focus();
    await reader.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await reader.page.keyboard.press("ControlOrMeta+a");
    await reader.page.keyboard.press("ControlOrMeta+v");
  };
  const show = async (selector, index = 0) => {
    const embed = reader.page.locator(`passlab-playground${selector}`).nth(index);
    await embed.scrollIntoViewIfNeeded();
    return embed;
  };
  return { reader, replace, show };
}

test.each([0, 1, 2, 3, 4, 5, 6, 7])("exercise %i is open at first, and its solution solves it", async (index) => {
  const { reader, replace, show } = await course();
  const embed = await show("[exercise]", index);
  const mark = () => eventually(() => embed.evaluate((element) => element.mark));
  await mark().toEqual({ solved: false, reason: expect.stringMatching(/the output does not|should give|and is now/) });

  const solution = reader.page.locator("details[data-language]").nth(index);
  const editor = EDITORS[await solution.getAttribute("data-language")];
  await replace(embed, editor, await solution.locator("pre").textContent());
  await mark().toEqual({ solved: true });
  await eventually(() => embed.locator(".exercise").textContent()).toBe("Solved.");
});

test("deleting the CHECK lines solves nothing, and only the editors that are named can be changed", async () => {
  const { replace, show } = await course();
  const embed = await show("[exercise]", 2);
  await replace(embed, "Input IR", "func.func @same() { return }");
  await eventually(() => embed.locator(".listing").textContent()).toContain("@same()");
  await eventually(() => embed.locator(".exercise").textContent()).toContain("return %arg0");
  await replace(embed, "Pipeline", "cse");
  await eventually(() => embed.getByRole("textbox", { name: "Pipeline" }).textContent()).toBe("canonicalize");
});

test("embeds that name one script share an edit of it", async () => {
  const { reader, replace, show } = await course();
  const running = await show("[script=pixels]", 1);
  await eventually(() => running.locator(".datum").textContent()).toContain("70");
  const script = await reader.page.locator("#pixels").textContent();
  await replace(await show("[script=pixels]"), "JavaScript passes", script.replace("+ Number", "- Number"));
  await eventually(() => running.locator(".datum").textContent()).toContain("-10");
});

test("an embed's script cannot reach the network or the page's storage", async () => {
  const { replace, show } = await course();
  const embed = await show("[script=doubling]");
  await replace(
    embed,
    "JavaScript passes",
    "throw new Error([typeof fetch, typeof indexedDB, typeof document].join())",
  );
  await eventually(() => embed.locator(".problem.error").first().textContent()).toContain(
    "undefined,undefined,undefined",
  );
});

test("the author picks the first step and the views", async () => {
  const { reader, show } = await course();
  const stepped = await show("[step=cse]");
  await eventually(() => stepped.getByRole("treeitem", { selected: true }).textContent()).toContain("cse");
  await stepped.evaluate((embed) => {
    embed.setAttribute("views", "compare");
    embed.setAttribute("rival", "func.func(cse)");
  });
  await eventually(() => stepped.locator(".listing").textContent()).toContain("call @square");
  await stepped.evaluate((embed) => embed.setAttribute("step", "sccp"));
  await eventually(() => reader.page.locator("[step=sccp] .banner.error").textContent()).toBe(
    "There is no step “sccp”.",
  );

  await (await show("[views~=control-flow]")).locator(".graph svg").waitFor();
  const checked = await show("[script=wrapping]");
  await eventually(() => checked.locator(".verdict").textContent()).toContain("SuccessorIsGreater in decide");
  await reader.expectAccessible();
});
