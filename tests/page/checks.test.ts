import { test } from "vitest";
import { eventually, linkTo, useSite, type Visitor } from "./visitor";

const { visit } = useSite();

const TEST = `// RUN: mlir-opt %s --canonicalize --verify-diagnostics | FileCheck %s
// RUN: mlir-opt %s --my-pass | FileCheck %s --check-prefix=MINE
// CHECK-LABEL: func.func @f
// CHECK-NEXT: return %arg0 : i32
// MINE: anything
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}`;

const marks = (user: Visitor) =>
  eventually(() => user.page.locator("[data-check]").evaluateAll((lines) => lines.map((line) => line.dataset.check)));

test("checks are marked as the user types, and can be updated", async () => {
  const user = await visit(await linkTo({ source: TEST, pipeline: "canonicalize" }));
  await marks(user).toEqual(["passed", "passed", "unjudged"]);
  await user.sees(".checks li").toMatch(/^line 2RUN: its checks cannot be judged: .*my-pass/);
  const line = user.page.locator(".cm-line", { hasText: "CHECK-NEXT" });
  await eventually(() => line.getAttribute("title")).toBe("output line 3: return %arg0 : i32");

  await line.click();
  await user.page.keyboard.press("End");
  await user.page.keyboard.type("0");
  await marks(user).toEqual(["passed", "failed", "unjudged"]);
  await user.sees(".checks li").toContain("line 4nothing matches; nearest is output line 3: return %arg0 : i32");
  await user.expectAccessible();

  await user.press("Update the checks");
  await user.sees(".checks p").toMatch(/^Checks\d+ passed1 not judged$/);
  await user.press("Undo");
  await marks(user).toEqual(["passed", "failed", "unjudged"]);

  await user.paste("Input IR", `${TEST} // expected-error {{trouble}}`);
  await user.sees(".checks li").toContain('line 10expected error "trouble" was not produced');
  await user.paste("Input IR", "func.func private @plain()");
  await user.sees(".checks").toBe("");
  await marks(user).toEqual([]);
});
