import { expect, test } from "vitest";
import { eventually, fixture, linkTo, useSite } from "./visitor";

const { visit, profile } = useSite();

const named = (name: string) => `func.func @${name}() {\n  return\n}`;

test("work survives a reload at once, travels in a link, and comes back after an example", async () => {
  const user = await visit();
  await user.sees(".listing").toContain("@scale");
  await user.paste("Input IR", named("mine"));
  await user.page.reload();
  await user.reads("Input IR").toBe(named("mine"));

  const friend = await visit(await user.copy("Share"));
  await friend.sees(".listing").toContain("@mine");

  await user.press("Examples", /^Folding/);
  await user.reads("Input IR").toContain("@seconds");
  await user.page.goBack();
  await user.reads("Input IR").toBe(named("mine"));
  await user.press("Examples", /^Hoisting/, "Undo");
  await user.reads("Input IR").toBe(named("mine"));
});

test("two tabs keep a draft each", async () => {
  const context = await profile();
  const tabs = [await visit("", context), await visit("", context)];
  for (const [index, tab] of tabs.entries()) {
    await tab.reads("Input IR").toContain("@scale");
    await tab.paste("Input IR", named(`tab${index}`));
    await eventually(async () => tab.page.url()).toContain("#v1.");
  }
  await tabs[1]?.press("Open");
  await tabs[1]?.sees(".draft").toMatch(/@tab1.*@tab0/s);
});

test("a link, a draft and a trace of version 1 open", async () => {
  const user = await visit(`#${await fixture("link-v1.txt")}`);
  await user.sees(".line.removed").toContain("arith.andi");

  await user.openFile("trace.json", await fixture("trace-v1.json"));
  await user.sees(".reports").toMatch(/recorded in trace\.json.*Canonicalizer/s);
  await user.sees(".listing").toContain("@scale");

  await user.page.evaluate(
    (draft) => localStorage.setItem("passlab.draft.v1.1-2", draft),
    await fixture("draft-v1.json"),
  );
  await user.press("Open", /^@kept/);
  await user.sees(".listing").toContain("@kept");

  const trace = await user.download(/JSON/);
  await user.press("Examples", /^Folding/);
  await user.openFile("again.json", trace);
  await user.reads("Input IR").toContain("@kept");
});

test("a damaged link or file says so, and leaves the text alone", async () => {
  const user = await visit("#v1.broken");
  await user.sees(".notice").toContain("damaged");
  await user.openFile("a.mlirbc", Buffer.from("ML\xefR\0", "latin1"));
  await user.sees(".notice").toContain("MLIR bytecode");
  await user.openFile("a.json", '{"version": 1}');
  await user.sees(".notice").toContain("not a passlab trace");
  await user.reads("Input IR").toContain("@scale");
});

test("a log gives steps with diffs, and a reproducer in UTF-16 runs", async () => {
  const user = await visit();
  await user.openFile("build.log", await fixture("print-after-all.log"));
  await user.sees(".step .name").toMatch(/symbol-privatize.*cse @twice.*symbol-dce/s);
  await user.sees(".line.removed").toContain("arith.addi");
  await user.expectAccessible();

  const resources =
    '{-#\r\n  external_resources: { mlir_reproducer: { pipeline: "builtin.module(symbol-dce)" } }\r\n#-}';
  await user.openFile("crash.mlir", Buffer.from(`\ufefffunc.func private @dead()\r\n${resources}`, "utf16le"));
  await user.reads("Pipeline").toBe("builtin.module(symbol-dce)");
  await user.sees(".line.removed").toContain("@dead");
});

test("the exports are those of the run on screen", async () => {
  const user = await visit(await linkTo({ source: named("f"), pipeline: "cse", allowUnregistered: false }));
  await user.sees(".listing").toContain("@f");
  expect(await user.copy("Export", /command/)).toBe("mlir-opt input.mlir --pass-pipeline='builtin.module(cse)'");
  expect(await user.copy("Export", /FileCheck/)).toMatch(/CHECK-LABEL: +func\.func @f\(/);
  expect(await user.copy("Export", /embed/)).toContain('/some/sub/path/embed.js"');
});

test("a link's script waits for consent, and then has neither storage nor the network", async () => {
  const script = `
    const names = ["fetch", "XMLHttpRequest", "WebSocket", "Worker", "indexedDB", "caches", "localStorage"];
    passlab.registerPass({ argument: "look" }, (op, pass) =>
      pass.emitRemark(op, "found: [" + names.filter((name) => globalThis[name]) + "]"));`;
  const user = await visit(await linkTo({ source: named("f"), pipeline: "look", script }));
  await user.sees(".problem").toContain("'look' does not refer to a registered pass");
  await user.sees(".banner").toContain("has not run");
  await user.press("Run it");
  await user.sees(".problem").toContain("found: []");

  await user.tab("JS pass");
  await user.paste("JavaScript passes", 'import("./embed.js");');
  await user.sees(".problem").toMatch(/errorJS 1:1/);
});
