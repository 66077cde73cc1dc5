import { test } from "vitest";
import { EXAMPLES } from "../../web/page/examples";
import { eventually, linkTo, useSite } from "./visitor";

const { visit } = useSite();
const { workspace } = EXAMPLES.find(({ name }) => name === "schedule")!;

test("each op of a script is a step, with its own diff, rewrites and history", async () => {
  const user = await visit(await linkTo(workspace));
  await user.step("tile_using_forall");
  await user.sees(".line.removed").toMatch(/^[^\n]*linalg\.max[^\n]*$/);
  await user.sees(".line.added").toContain("scf.forall");
  await user.sees(".cm-line.revealed").toContain("tile_using_forall");
  await user.sees(".step[aria-selected=true] .time").toMatch(/\d/);
  await user.page.locator(".line.added", { hasText: "linalg.max" }).click();
  await user.sees(".why").toMatch(/created by\s*tile_using_forall.*erased by\s*vectorize_children/s);

  await user.step("vectorize_children");
  await user.press("Next rewrite");
  await user.sees(".rewrites").toMatch(/^1 of \d+/);
  await user.sees(".change-counts span").toMatch(/\d/);
  await eventually(() => user.page.locator(".banner.error").count()).toBe(0);
});

test("a handle lights its payload, and a consumed one names its consumer", async () => {
  const user = await visit(await linkTo(workspace));
  await user.step("split_handle");
  await user.page
    .locator(".cm-line .token-value", { hasText: /^%matmul$/ })
    .first()
    .click();
  await user.sees(".line[data-role='%matmul']").toMatch(/^[^\n]*linalg\.matmul[^\n]*$/);
  await user.sees(".handles p").toBe("%matmul stands for 1 op.");

  await user.step("get_parent_op");
  await user
    .sees(".handles p")
    .toMatch(/^%matmul was consumed by transform\.structured\.fuse_into_containing_op on line 34/);
  await user.press("%loop");
  await user.sees(".line[data-role='%loop']").toContain("scf.forall");
  await user.press("%relu", "transform.structured.tile_using_forall");
  await user.sees(".step[aria-selected=true]").toContain("tile_using_forall");
  await user.sees(".line.removed[data-role='%relu']").toContain("linalg.max");
  await user.expectAccessible();
});

test("the script is folded away until it is asked for", async () => {
  const user = await visit(await linkTo(workspace));
  await user.step("split_handle");
  await user.sees(".listing").toContain("linalg.matmul");
  await user.sees(".listing").not.toContain("transform.");
  await user.press(/^Show the script/);
  await user.sees(".listing").toContain("transform.named_sequence");
});

test("the example keeps its answer at each op of its script", async () => {
  const user = await visit(await linkTo(workspace));
  await user.page.getByLabel("Check answers").check();
  await user.sees(".banner.verdict").toMatch(/^Every pass that ran keeps the answer/);
  await user.sees(".step.pass .verdict-mark").toBe(Array(12).fill("✓").join("\n"));
});

test("the check names the op of a script that changes the answer", async () => {
  const source = `func.func @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  %r = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %b : i32 }
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %if = transform.structured.match ops{["scf.if"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.annotate %if "seen" : !transform.any_op
    transform.scf.take_assumed_branch %if : (!transform.any_op) -> ()
    transform.yield
  }
}`;
  const user = await visit(await linkTo({ source, pipeline: "transform-interpreter" }));
  await user.page.getByLabel("Check answers").check();
  await user.sees(".banner.verdict").toMatch(/^transform\.scf\.take_assumed_branch: /);
  const marks = () => user.page.locator(".step.pass .verdict-mark").allTextContents();
  await eventually(marks).toEqual(["✗", "✓", "✓", "✗"]);
});
