import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { findProgram } from "../../scripts/command.js";
import { eventually, folderWith, linkTo, useSite, type Visitor } from "./visitor";

const { visit } = useSite();

const LOOP = `func.func @f(%m: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 64 {
    %unused = arith.addf %x, %x : f32
    affine.store %x, %m[%i] : memref<64xf32>
  }
  return
}
func.func private @dead()
`;

async function open(pipeline: string, source = LOOP): Promise<Visitor> {
  const user = await visit(await linkTo({ source, pipeline }));
  await user.sees(".listing").toContain("@f");
  return user;
}

const reference = findProgram("mlir-opt-22");

test.runIf(reference)("mlir-opt runs the exported command, however the pipeline was spelt", async () => {
  const user = await open("cse");
  const cwd = folderWith("input.mlir", LOOP);
  for (const [typed, expected] of [
    ["affine-loop-tile{tile-size=8}", /step 8/],
    ["canonicalize{max_iterations=3}", /^(?!.*addf)/s],
    ["cse,", /^(?!.*addf)/s],
    ["func.func(!cse), symbol-dce", /addf(?!.*@dead)/s],
  ] as const) {
    await user.paste("Pipeline", typed);
    const command = (await user.copy("Export", /command/)).replace("mlir-opt", '"$0"');
    const { stdout, stderr } = spawnSync("sh", ["-c", command, String(reference)], { cwd, encoding: "utf8" });
    expect([stderr, stdout]).toEqual(["", expect.stringMatching(expected)]);
  }
});

test("exports say where the run departed from mlir-opt, in a chunk that is not on screen too", async () => {
  const ceiling =
    "func.func @g(%n: index) {\n  %0 = affine.apply affine_map<()[n] -> (n ceildiv 6)>()[%n]\n  return\n}";
  const user = await open("cse", `func.func private @f()\n// -----\n${ceiling}`);
  expect(await user.copy("Export", /command/)).toMatch(/^mlir-opt /);
  await user.paste("Pipeline", "lower-affine");
  expect(await user.copy("Export", /command/)).toMatch(/^# .*departs from mlir-opt \(ceildiv-of-least\).*\nmlir-opt /);
  expect(await user.copy("Export", /FileCheck/)).toMatch(
    /^\/\/ RUN: .*\n\/\/ .*departs from mlir-opt \(ceildiv-of-least\)/,
  );
});

test("a suggestion joins a pipeline with an implied anchor, or with a trailing comma", async () => {
  const user = await open("affine-loop-tile{tile-size=8}");
  await user.press("Suggest a pass", /^symbol-dce/);
  await user.reads("Pipeline").toBe("builtin.module(func.func(affine-loop-tile{tile-size=8}), symbol-dce)");
  await user.sees(".step[data-outcome=changed] .name").toMatch(/affine-loop-tile.*symbol-dce/s);

  await user.paste("Pipeline", "cse,");
  await user.sees(".step.pass .name").toMatch(/^cse\s*$/);
  await user.press("Suggest a pass", /^symbol-dce/);
  await user.reads("Pipeline").toBe("builtin.module(cse, symbol-dce)");
});

test("in the list, options and the focus follow a pass that moves, and the focus outlives Remove", async () => {
  const user = await open("canonicalize{max-iterations=3}, canonicalize{max_iterations=7}, cse");
  const focused = () => eventually(() => user.page.locator(":focus").getAttribute("aria-label"));
  await user.press("Edit as list", "Options (1)", "Move canonicalize down");
  await user
    .reads("Pipeline")
    .toBe("builtin.module(canonicalize{max-iterations=7}, canonicalize{max-iterations=3}, cse)");
  await focused().toBe("Move canonicalize down");
  await user.press("Options (1)");
  const fields = await user.page.getByRole("textbox", { name: /^max-iterations/ }).all();
  await eventually(() => Promise.all(fields.map((field) => field.inputValue()))).toEqual(["7", "3"]);

  await user.press("Remove cse");
  await focused().toBe("Remove canonicalize");
  await user.page.keyboard.press("Enter");
  await user.reads("Pipeline").toBe("builtin.module(canonicalize{max-iterations=7})");
  await user.page.keyboard.press("Enter");
  await user.sees(".pipeline-list:focus").toContain("no passes");
});

test("a pasted command may span lines, and what it leaves out stays named", async () => {
  const user = await open("sccp");
  const flags = "--color --all-statistics --irdl-file";
  await user.paste("Pipeline", `env X=1 mlir-opt.exe ${flags}=a --pass-pipeline='builtin.module(\n  cse,\n  sccp)'`);
  await user.reads("Pipeline").toBe("builtin.module(cse, sccp)");
  await user.press("Dismiss");
  await user.page.keyboard.type(" ");
  await user.sees(".left-out").toContain(flags);
  await user.expectAccessible();
  await user.paste("Pipeline", "cse");
  await user.sees(".left-out").toBe("");

  await user.paste("Input IR", "mlir-opt a.mlir --symbol-dce");
  await user.reads("Pipeline").toBe("builtin.module(symbol-dce)");
  await user.reads("Input IR").toBe(LOOP);
});

test("pipeline B takes a pasted command", async () => {
  const user = await open("sccp");
  await user.tab("Compare");
  await user.paste("Pipeline B", "mlir-opt a.mlir --symbol-dce --mlir-timing");
  await user.reads("Pipeline B").toBe("builtin.module(symbol-dce)");
  await user.sees(".left-out").toContain("--mlir-timing");
  await user.sees(".line.removed").toContain("@dead");
  await user.reads("Pipeline").toBe("sccp");
});

test("the run goes up to a pass that passlab lacks, which is marked and can be skipped", async () => {
  const user = await open("sccp", "func.func private @first()");
  await user.paste("Input IR", `// RUN: mlir-opt %s --cse --xevm-attach-target --symbol-dce\n${LOOP}`);
  await user.sees(".line.removed").toContain("addf");
  await user.sees(".listing").not.toContain("@first");
  await user.sees(".step .name").toMatch(/cse\s+Before xevm-attach-target/);
  await user.sees(".cm-lintRange-error").toBe("xevm-attach-target");
  await user.expectAccessible();
  expect(await user.copy("Export", /command/)).toMatch(/^# .*stops before xevm-attach-target.*\n.*module\(cse\)'$/);

  await user.press("Skip it");
  await user.reads("Pipeline").toBe("builtin.module(cse, !xevm-attach-target, symbol-dce)");
  await user.sees(".line.removed").toContain("@dead");
  await user.sees(".missing-pass, .problem").toBe("");
});

test("a pipeline with an error does not leave another input's result on screen", async () => {
  const user = await open("sccp");
  await user.paste("Input IR", "// RUN: mlir-opt %s --cse=no-such-option\nfunc.func private @next()");
  await user.sees(".problem").toContain("no such option");
  await user.sees(".listing").toBe("");
});

test("a completion replaces the whole word, and Enter takes no loose match", async () => {
  const user = await open("cse, canonilize{top-down=false}", "func.func private @f()");
  const { keyboard } = user.page;
  await user.editor("Pipeline").press("Home");
  for (let step = 0; step < "cse, canon".length; step++) await keyboard.press("ArrowRight");
  await keyboard.press("Control+Space");
  await user.page.getByRole("option", { name: /^canonicalize/ }).click();
  await user.reads("Pipeline").toBe("cse, canonicalize{top-down=false}");

  // CodeMirror ignores keys just after its list opens.
  const settle = () => user.page.waitForTimeout(300);
  await user.editor("Input IR").press("ControlOrMeta+End");
  await keyboard.type("\nins");
  await user.sees("[role=option]").toContain("index.mins");
  await settle();
  await keyboard.type("\nindex.cei");
  await user.sees("[role=option][aria-selected=true]").toContain("index.ceildivs");
  await settle();
  await keyboard.press("Enter");
  await user.reads("Input IR").toBe("func.func private @f()\nins\nindex.ceildivs");
});

test("Lower to LLVM appends what the output still needs, and names what it cannot lower", async () => {
  const user = await open("symbol-dce, lower-affine,");
  await user.press("Lower to LLVM");
  await user.reads("Pipeline").toMatch(/^builtin.module\(symbol-dce, lower-affine, convert-scf-to-cf, .*casts\)$/);
  await user.sees(".listing").toContain("llvm.func @f");
  await user.press("Lower to LLVM");
  await user.sees(".notice").toContain("in the llvm dialect already");

  await user.paste("Input IR", 'func.func @g() {\n  "toy.print"() : () -> ()\n  return\n}');
  await user.paste("Pipeline", "cse");
  await user.press("Lower to LLVM");
  await user.sees(".notice").toContain("Added 1 pass. These could not be lowered: toy.print.");
  await user.reads("Pipeline").toBe("builtin.module(cse, convert-func-to-llvm)");
  await user.press("Undo");
  await user.reads("Pipeline").toBe("cse");
});
