import { test } from "vitest";
import { EXAMPLES } from "../../web/page/examples";
import { eventually, linkTo, useSite } from "./visitor";

const { visit } = useSite();

test("a click on a loop that was not fused shows the dependence that stopped it", async () => {
  const { workspace } = EXAMPLES.find(({ name }) => name === "fusion")!;
  const user = await visit(await linkTo(workspace));
  await user.step("affine-loop-fusion");
  await user.sees("main").toContain("Step through 2 rewrites");
  await user.sees(".change-counts").toContain("5 removed");
  await user.page.locator(".line:not(.removed)", { hasText: "affine.for" }).first().click();
  await user.sees(".cause").toMatch(/keeps the nest from being fused.*read\s*input line 20.*write\s*input line 21/s);
  await eventually(() => user.page.locator(".cm-line.revealed").count()).toBe(3);
  await user.page.locator(".attempts summary").click();
  await user.sees(".attempts").toMatch(/fuse into consumer.*iterations depend on each other/s);
});
