import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram } from "../../scripts/command.js";
import { folderWith, linkTo, useSite } from "./visitor";

/** Taken as one module, the first two define `@f` twice, and the third keeps `@f` alive. */
const CHUNKS = `func.func private @f()
// -----
func.func @f() {
  return
}
// -----
func.func @caller() {
  call @f() : () -> ()
  return
}
// -----
func.func private @last()
`;

const { visit } = useSite({
  pages: {
    "split.html": `<!doctype html><script type="module" src="embed.js"></script>
      <passlab-playground pipeline="symbol-dce"><pre>${CHUNKS}</pre></passlab-playground>`,
  },
});

test.each([
  ["page", () => linkTo({ source: CHUNKS, pipeline: "symbol-dce" })],
  ["embed", async () => "split.html"],
])("in the %s each chunk runs by itself, and a bad one stops no other", async (_, address) => {
  const user = await visit(await address());
  await user.sees(".line.removed").toContain("@f");
  await user
    .sees(".chunk-picker option")
    .toBe("1 of 4 · @f · changed\n2 of 4 · @f · unchanged\n3 of 4 · @caller · failed\n4 of 4 · @last · changed");
  await user.press("1 failed");
  await user.sees(".problem").toMatch(/8:3.*does not reference a valid function/);
  await user.sees(".listing").toBe("");
  await user.press("Next chunk");
  await user.sees(".line.removed").toContain("@last");
  await user.sees(".problem").toBe("");
});

test("the chunk that is edited comes on screen", async () => {
  const user = await visit(await linkTo({ source: CHUNKS, pipeline: "symbol-dce" }));
  await user.sees(".chunk-picker").toContain("2 changed");
  await user.expectAccessible();
  await user.editor("Input IR").press("ControlOrMeta+End");
  await user.page.keyboard.insertText("func.func private @added()");
  await user.sees(".line.removed").toMatch(/@last.*@added/s);
});

test("every RUN line is offered, the first with passes is taken, and one can rule out splitting", async () => {
  const user = await visit();
  await user.sees(".listing").toContain("@scale");
  const lines = [
    "// RUN: mlir-opt %s --split-input-file | FileCheck %s",
    "// DEFINE: %{opt} = mlir-opt %s --split-input-file",
    "// RUN: %{opt} --symbol-dce --verify-diagnostics",
    "// RUN: mlir-opt %s --cse",
  ];
  await user.drop("test.mlir", `${lines.join("\n")}\n${CHUNKS}`);
  await user.reads("Pipeline").toBe("builtin.module(symbol-dce)");
  await user.sees(".chunk-picker").toContain("2 changed");
  await user.sees(".left-out").toBe("Left out of the RUN line: --verify-diagnostics");
  await user.sees(".command-note option").toMatch(/^Line 1: no passes\nLine 3: .*symbol-dce.*\nLine 4: .*cse\)$/);

  await user.page.getByRole("combobox", { name: "RUN line" }).selectOption({ index: 2 });
  await user.reads("Pipeline").toBe("builtin.module(cse)");
  await user.sees(".problem").toContain("redefinition");
  await user.sees(".chunk-picker, .left-out").toBe("");
});

const [reference, fileCheck] = [findProgram("mlir-opt-22"), findProgram("FileCheck-22")];

test.runIf(reference && fileCheck)("an exported test covers every chunk, and keeps no old directive", async () => {
  const old = "// RUN: mlir-opt %s -split-input-file | FileCheck %s --check-prefix=OLD\n// REQUIRES: a\n// OLD: b\n";
  const user = await visit(await linkTo({ source: old + CHUNKS, pipeline: "symbol-dce" }));
  await user.sees(".listing").toContain("@f");
  expect(await user.copy("Export", /command/)).toContain(" --split-input-file ");
  const text = await user.copy("Export", /FileCheck/);
  expect(text.match(/(RUN|REQUIRES|OLD):/g)).toEqual(["RUN:"]);
  expect(text.match(/CHECK: +module/g)).toHaveLength(3);
  const file = join(folderWith("test.mlir", text), "test.mlir");
  const [, command = ""] = /^\/\/ RUN: not (.*)/.exec(text) ?? [];
  const script = command.replace("mlir-opt", '"$1"').replace("FileCheck", '"$2"').replaceAll("%s", '"$3"');
  expect(spawnSync("sh", ["-c", script, "sh", String(reference), String(fileCheck), file]).status).toBe(0);
});
