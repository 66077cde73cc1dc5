import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../../scripts/command.js";
import { toFileCheckTest } from "../../web/views/export/filecheck";

const INVOCATION = { pipeline: "builtin.module(cse)", allowUnregistered: false, caveats: [] };
const OUTPUT = `#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func private @declared(i32)
  func.func @first(%arg0: i32, %arg1: i1) -> i32 attributes {note = "%kept {{x}} [[y]] CHECK: z"} {
    %cst = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %0:2 = scf.if %arg1 -> (i32, i32) {
      %1 = arith.addi %arg0, %arg0 : i32
      scf.yield %1, %arg0 : i32, i32
    } else {
      %1 = arith.muli %arg0, %arg0 : i32
      scf.yield %arg0, %1 : i32, i32
    }
    return %0#1 : i32
  }
  func.func @second(%arg0: i32) -> i32 {
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%0: i32):  // pred: ^bb0
    return %0 : i32
  }
}
`;

const fileCheck = findProgram("FileCheck-22", "FileCheck");

function passes(testFile: string, output: string): boolean {
  const folder = mkdtempSync(join(tmpdir(), "passlab-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "test.mlir"), testFile);
  const flags = testFile.match(/--check-prefix=\w+/) ?? [];
  return spawnSync(fileCheck ?? "", [join(folder, "test.mlir"), ...flags], { input: output }).status === 0;
}

test("the test has one RUN line, and the input without its old directives", () => {
  const text = toFileCheckTest(INVOCATION, [
    { input: "// RUN: other %s\n// CHECK: old\nmodule {}\n", output: "module {\n}\n" },
  ]);
  expect(text).toBe(
    "// RUN: mlir-opt %s --pass-pipeline='builtin.module(cse)' | FileCheck %s\n\n" +
      "// CHECK:       module {\n// CHECK-NEXT:  }\n\nmodule {}\n",
  );
});

test.runIf(fileCheck)("FileCheck accepts the output under any numbering, and no other dataflow", () => {
  const text = toFileCheckTest(INVOCATION, [{ input: OUTPUT, output: OUTPUT }]);
  expect(passes(text, OUTPUT)).toBe(true);
  expect(passes(text, OUTPUT.replaceAll("%1", "%7").replaceAll("%arg0", "%x"))).toBe(true);
  expect(passes(text, OUTPUT.replace("scf.yield %arg0, %1", "scf.yield %1, %arg0"))).toBe(false);
  expect(passes(text, OUTPUT.replace("%0#1", "%0#0"))).toBe(false);
});

test.runIf(fileCheck)("lit finds no directive but the RUN line, even in strings and names", () => {
  const output = 'func.func private @f() attributes {a = "RUN: rm // XFAIL: *"}\n';
  const input = `// UNSUPPORTED: a\n// DEFINE: %{b} = c\n// END.\n${output}func.func private @g(%RUN: i1) // REQUIRES: d`;
  const text = toFileCheckTest({ ...INVOCATION, caveats: ["It has RUN: and CHECK: in it."] }, [{ input, output }]);
  expect(text.match(/(RUN|XFAIL|REQUIRES|UNSUPPORTED|DEFINE):|END\./g)).toEqual(["RUN:"]);
  expect(text).toContain('{a = "RUN\\3A rm // XFAIL\\3A *"}\nfunc.func private @g(%RUN : i1)\n');
  expect(passes(text, output)).toBe(true);
});
