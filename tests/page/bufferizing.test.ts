import { test } from "vitest";
import { EXAMPLES } from "../../web/page/examples";
import { eventually, linkTo, useSite } from "./visitor";

const { visit } = useSite();

test("a click on a copy shows the definition, the write and the read that forced it", async () => {
  const { workspace } = EXAMPLES.find(({ name }) => name === "bufferizing")!;
  const user = await visit(await linkTo(workspace));
  await user.step("one-shot-bufferize");
  await user.page.locator(".line.added", { hasText: "memref.copy" }).click();
  await user
    .sees(".cause")
    .toMatch(/definition\s*input line 6\s*linalg\.fill.*write\s*input line 9\s*tensor\.insert.*read\s*input line 10/s);
  await user.sees(".line[data-role=definition]").toContain("linalg.fill");
  await user.sees(".line[data-role=write]").toContain("tensor.insert");
  await user.sees(".line[data-role=read]").toContain("tensor.extract %full");
  await eventually(() => user.page.locator(".cm-line.revealed").count()).toBe(3);
  await user.expectAccessible();

  await user.page.locator(".line.added", { hasText: "memref.store" }).click();
  await user.sees(".why").toMatch(/^memref\.store/);
  await eventually(() => user.page.locator(".cause, .line[data-role]").count()).toBe(0);
});
