import { init } from "passlab";
import type { Judgement } from "passlab/engine";
import { expect, test } from "vitest";
import { bindings } from "../../web/lib/runtime";
import { withUpdatedChecks } from "../../web/views/checks/update";

await init({ threads: 1 });

const judge = (source: string): Judgement[] => bindings().judgeTest(source);
const statuses = (source: string) => judge(source).map(({ status }) => status);
const marks = (source: string) =>
  judge(source).flatMap(({ marks }) =>
    marks.map(({ status, range }) => `${status} ${source.slice(range.from, range.to)}`),
  );

const FOLDS = `func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}
`;

test("each RUN line judges the directives of its own prefixes", () => {
  const source = `// é😀
// RUN: mlir-opt %s --canonicalize | FileCheck %s
// RUN: mlir-opt %s --cse \\
// RUN:   | FileCheck %s --check-prefix CSE
// CHECK-NOT: addi
// CSE: muli
// CSE: return
${FOLDS}`;
  expect(judge(source).map(({ line, status }) => [line, status])).toEqual([
    [2, "passed"],
    [3, "failed"],
  ]);
  expect(marks(source)).toEqual(["passed CHECK-NOT: addi", "failed CSE: muli", "notReached CSE: return"]);
});

test.each([
  ["mlir-opt < %s --canonicalize | my-opt | FileCheck %s", ["passed"]],
  ["cat %s | mlir-opt --canonicalize | FileCheck %s", ["passed"]],
  ["mlir-opt %s --canonicalize > %t && FileCheck %s < %t", ["passed", "passed"]],
  ["mlir-opt %s --canonicalize -o %t; FileCheck --input-file=%t %s", ["passed", "passed"]],
  ["mlir-opt %s --canonicalize --mlir-print-ir-after-all -o /dev/null 2>&1 | FileCheck %s", ["passed"]],
  ["mlir-opt %s --canonicalize --mlir-print-ir-before-all 2>&1 | FileCheck %s", ["failed"]],
  ["not mlir-opt %s --canonicalize | FileCheck %s", ["failed"]],
  ["mlir-opt %s --canonicalize | sed s/a/b/ | FileCheck %s", ["unjudged"]],
  ["mlir-opt %s --my-pass > %t && FileCheck %s < %t", ["unjudged", "unjudged"]],
  ["mlir-opt %s --my-pass -o %t && FileCheck %s < %t", ["unjudged", "unjudged"]],
  ["mlir-opt %S/other.mlir | FileCheck %s", ["unjudged"]],
])("%s", (command, expected) => {
  expect(statuses(`// RUN: ${command}\n// CHECK: @f(%[[X:.*]]: i32)\n// CHECK-NEXT: return %[[X]]\n${FOLDS}`)).toEqual(
    expected,
  );
});

test("a pass that passlab lacks is named, and its checks are not judged", () => {
  const source = `// RUN: mlir-opt %s -p 'builtin.module(my-pass)' | FileCheck %s\n// CHECK: anything\n${FOLDS}`;
  expect(judge(source)[0]?.message).toMatch(/^its checks cannot be judged: 'my-pass'/);
  expect(marks(source)).toEqual(["unjudged CHECK: anything"]);
});

test("a chunk in another dialect does not keep the others from being judged", () => {
  const source = `// RUN: mlir-opt %s --split-input-file | FileCheck %s
// CHECK: my.op
my.op
// -----
// CHECK: arith.addi
${FOLDS}`;
  expect(judge(source)[0]?.message).toMatch(/^the checks of 1 of 2 chunks cannot be judged: .*my/);
  expect(marks(source)).toEqual(["unjudged CHECK: my.op", "passed CHECK: arith.addi"]);
});

test("expectations are met, unmet, or missing", () => {
  const source = `// RUN: mlir-opt %s --split-input-file --verify-diagnostics
// expected-error @below {{undeclared SSA value}}
%0 = arith.addi %a, %a : i32
// -----
func.func private @g() // expected-warning {{no such thing}}
// -----
arith.adi`;
  expect(marks(source)).toEqual([
    "passed expected-error @below {{undeclared SSA value}}",
    "failed expected-warning {{no such thing}}",
    "failed arith.adi",
  ]);
});

test("an update replaces the failing prefix's directives, chunk by chunk, and nothing else", () => {
  const source = `// RUN: mlir-opt %s --split-input-file --canonicalize | FileCheck %s
// RUN: mlir-opt %s --split-input-file | FileCheck %s --check-prefix=PLAIN

// A remark.
// PLAIN: addi
// CHECK: stale
func.func private @a() // CHECK: staler
// -----
${FOLDS}`;
  const updated = withUpdatedChecks(source, judge(source));
  expect(updated).not.toContain("stale");
  expect(statuses(updated)).toEqual(["passed", "passed"]);
  expect(updated.replace(/^\/\/ CHECK.*\n/gm, "")).toBe(
    source.replace("// CHECK: stale\n", "").replace(" // CHECK: staler", ""),
  );
  expect(updated.split("// -----").map((chunk) => chunk.match(/LABEL.*(@\w)/)?.[1])).toEqual(["@a", "@f"]);
});
