// After each fault: a clear message, the text intact, and a next run that works without a reload.

import { test } from "vitest";
import { linkTo, useSite, type Visitor } from "./visitor";

const { visit, profile } = useSite();

const SOURCE = "func.func @mine() {\n  return\n}";

async function runPass(body: string): Promise<Visitor> {
  const script = `passlab.registerPass({ argument: "mine" }, (op) => { ${body} });`;
  const user = await visit(await linkTo({ source: SOURCE, pipeline: "mine", script }));
  await user.sees(".problem").toContain("mine");
  await user.press("Run it");
  return user;
}

async function expectRecovery(user: Visitor): Promise<void> {
  await user.paste("Pipeline", "cse");
  await user.sees(".step.pass .name").toMatch(/^cse/);
  await user.sees(".listing").toContain("@mine");
  await user.sees(".banner").toBe("");
  await user.reads("Input IR").toBe(SOURCE);
}

test("an endless pass is cancelled", async () => {
  const user = await runPass("for (;;);");
  await user.press("Cancel");
  await user.sees(".banner").toContain("cancelled");
  await expectRecovery(user);
});

test("an edit overtakes a run that is still going", async () => {
  const user = await runPass("for (;;);");
  await user.sees(".busy").toContain("Running");
  await expectRecovery(user);
});

test("a pass that throws fails its step", async () => {
  const user = await runPass('throw new Error("no luck");');
  await user.sees(".problem").toContain("no luck");
  await user.sees(".step[data-outcome=failed]").toContain("mine");
  await expectRecovery(user);
});

test("memory runs out", async () => {
  const user = await runPass('for (let i = 0; ; i++) op.setAttribute("a" + i, "é".repeat(3.6e8 + i));');
  await user.sees(".banner.error").toContain("memory");
  await expectRecovery(user);
});

test("the engine's download fails", async () => {
  const context = await profile();
  await context.route("**/*.wasm", (route) => route.abort());
  const user = await visit(await linkTo({ source: SOURCE, pipeline: "cse" }), context);
  await user.sees(".banner.error").toContain("could not be loaded");
  await user.expectAccessible();
  await context.unroute("**/*.wasm");
  await user.press("Run again");
  await user.sees(".listing").toContain("@mine");
});

test.each([
  ["full", 'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") }'],
  [
    "blocked",
    'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError") } })',
  ],
])("storage is %s", async (_, script) => {
  const context = await profile();
  await context.addInitScript(script);
  const user = await visit("", context);
  await user.sees(".listing").toContain("@scale");
  await user.paste("Input IR", SOURCE);
  await user.sees(".banner").toContain("storage is full or blocked");
  await user.page.reload();
  await user.sees(".listing").toContain("@mine");
});
