// The tab with LLVM IR.

import { expect, test } from "vitest";
import { eventually, linkTo, useSite } from "./visitor";

const { visit } = useSite();

const source = `memref.global "private" constant @table : memref<2000xi32> = dense<7>
func.func @square(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}`;

test("it appears once all is lowered, and a line leads back to the input", async () => {
  const user = await visit(await linkTo({ source, pipeline: "convert-arith-to-llvm" }));
  await user.sees(".listing").toContain("llvm.mul");
  const tab = user.page.getByRole("tab", { name: "LLVM IR" });
  await eventually(() => tab.count()).toBe(0);

  await user.paste("Pipeline", "convert-to-llvm");
  await tab.click();
  await user.sees(".listing").toContain("@table = private constant [2000 x i32] [...]");
  await user.page.locator(".listing .line", { hasText: "%2 = mul i32 %0, %0" }).click();
  await user.sees(".why .caption").toContain("llvm.mul");
  await user.sees(".why li").toContain("input line 3");
  await user.expectAccessible();
  expect(String(await user.save("Download")).match(/i32 7/g)).toHaveLength(2000);

  await user.paste("Pipeline", "cse");
  await eventually(() => tab.count()).toBe(0);
  await user.sees(".listing").toContain("arith.muli");
});
