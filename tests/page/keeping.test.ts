import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { constants, deflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { findProgram } from "../../scripts/command.js";
import { eventually, fixture, folderWith, linkTo, useSite } from "./visitor";

const { visit, profile, url } = useSite();

const named = (name: string) => `func.func @${name}() {\n  return\n}`;

test("work survives a reload at once, travels in a link, and comes back after an example", async () => {
  const context = await profile();
  const requests: string[] = [];
  context.on("request", (request) => requests.push(`${request.method()} ${request.url()}`));
  const user = await visit("", context);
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
  await user.page.goto(url(await linkTo({ source: named("theirs") })));
  await user.reads("Input IR").toBe(named("theirs"));
  await user.press("Undo");
  await user.reads("Input IR").toBe(named("mine"));

  // Nothing leaves the browser: it only fetches the site's own files.
  const ownFile = new RegExp(`^GET (blob:.*|${url()}[\\w/.-]*)$`);
  expect(requests.filter((request) => !ownFile.test(request))).toEqual([]);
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

  // Ten copies of a block that inflates to 16 MB.
  const block = deflateRawSync(Buffer.alloc(16 << 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
  const bomb = Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array<Buffer>(10).fill(block)]);
  await user.page.evaluate((link) => (location.hash = link), `v1.${bomb.toString("base64url")}`);
  await user.sees(".notice").toContain("more than 128 MB");
  await user.reads("Input IR").toContain("@scale");
});

test("a file gives the same text and result in any encoding and with any line ends", async () => {
  const user = await visit(await linkTo({ pipeline: "cse" }));
  const encodings = {
    marked: (text: string) => Buffer.from(text),
    little: (text: string) => Buffer.from(text, "utf16le"),
    big: (text: string) => Buffer.from(text, "utf16le").swap16(),
  };
  for (const [name, encode] of Object.entries(encodings)) {
    const text = `// é😀\nfunc.func @${name}() {\n\treturn\n}`;
    await user.openFile("input.mlir", encode(`\ufeff${text.replaceAll("\n", "\r\n")}`));
    await user.reads("Input IR").toBe(text);
    await user.sees(".listing").toContain(`@${name}`);
  }
  await user.paste("Input IR", `\ufeff${named("pasted")}`);
  await user.sees(".listing").toContain("@pasted");
  await user.openFile("latin.mlir", Buffer.from("// ü\r\nfunc.func @ü()", "latin1"));
  await user.sees(".problem").toMatch(/2:1\d.*not UTF-8/s);
});

test("a dropped log gives steps with diffs, and a dropped reproducer runs", async () => {
  const user = await visit();
  await user.drop("build.log", await fixture("print-after-all.log"));
  await user.sees(".step .name").toMatch(/symbol-privatize.*cse @twice.*symbol-dce/s);
  await user.sees(".line.removed").toContain("arith.addi");
  await user.expectAccessible();

  const resources =
    '{-#\r\n  external_resources: { mlir_reproducer: { pipeline: "builtin.module(symbol-dce)" } }\r\n#-}';
  await user.drop("crash.mlir", `func.func private @dead()\r\n${resources}`);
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

const [reference, fileCheck] = [findProgram("mlir-opt-22"), findProgram("FileCheck-22")];

test.runIf(reference && fileCheck)("an exported test passes under mlir-opt and FileCheck", async () => {
  const user = await visit("#example=matmul");
  await user.sees(".listing").toContain("@matmul");
  const text = await user.copy("Export", /FileCheck/);
  const file = join(folderWith("test.mlir", text), "test.mlir");
  const [, command = ""] = /^\/\/ RUN: (.*)/.exec(text) ?? [];
  const script = command.replace("mlir-opt", '"$1"').replace("FileCheck", '"$2"').replaceAll("%s", '"$3"');
  expect(text).toContain("llvm.fmul");
  execFileSync("sh", ["-c", script, "sh", String(reference), String(fileCheck), file]);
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
