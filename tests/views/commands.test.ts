import { describe, expect, test } from "vitest";
import { readSource } from "./reader";

const first = (text: string) => readSource(text).commands[0];

describe("a command", () => {
  test.each([
    ["mlir-opt a.mlir --cse -canonicalize", "cse, canonicalize"],
    ["--cse --sccp", "cse, sccp"],
    [
      "$ build/bin/iree-opt -o out.mlir --affine-loop-unroll='unroll-factor=2 cleanup-unroll' --affine-loop-tile a.mlir",
      "func.func(affine-loop-unroll{unroll-factor=2 cleanup-unroll}, affine-loop-tile)",
    ],
    ['mlir-opt-22 -p "builtin.module(func.func(cse))" a.mlir', "func.func(cse)"],
    ["mlir-opt a.mlir --pass-pipeline='builtin.module(\n  func.func(cse),\n  sccp\n)'", "func.func(cse), sccp"],
    ['mlir-opt a.mlir \\\n  --pass-pipeline="builtin.module( \\\n  cse, \\\n  sccp)"', "cse, sccp"],
    ["mlir-opt a.mlir\n  --cse\n  --sccp", "cse, sccp"],
    ["env X=1 Y='a b' mlir-opt --cse", "cse"],
    ["X=1 not --crash mlir-opt --cse", "cse"],
    ["C:\\llvm\\bin\\mlir-opt.exe a.mlir `\r\n --cse", "cse"],
    ["cd build && cat a.mlir | ./mlir-opt --cse > out.mlir 2>&1 # --sccp", "cse"],
    ["mlir-opt --cse 2>&1 | mlir-opt --sccp || mlir-opt --inline", "cse, sccp"],
    ["toy-opt --toy-lower='fast=1' --cse", "toy-lower{fast=1}, cse"],
    ["// RUN: mlir-opt %s \\\n// RUN:   --cse | mlir-opt --sccp | FileCheck %s\nmodule {}", "cse, sccp"],
    ["// RUN: %hal-opt %s --print-ir='label=100%%'", "print-ir{label=100%}"],
    [
      "// DEFINE: %{passes} = --cse \\\n// DEFINE:   --sccp\n// DEFINE: %{opt} = mlir-opt %s %{passes}\n// RUN: %{opt}",
      "cse, sccp",
    ],
  ])("%j gives its passes", (text, passes) => {
    expect(first(text)?.pipeline).toBe(`builtin.module(${passes})`);
  });

  test("names the flags and the programs that it leaves out", () => {
    const flags = "--color --all-statistics --irdl-file=d.mlir --mlir-timing --debug-only=x --toy-level=3";
    expect(first(`toy-opt ${flags} -o x --cse | mlir-runner -e main | FileCheck a`)).toMatchObject({
      pipeline: "builtin.module(cse)",
      leftOut: [...flags.split(" ").map((flag) => flag.split("=")[0]), "mlir-runner"],
    });
  });

  test("keeps a broken pipeline as it is, for its error to show", () => {
    expect(first("mlir-opt -p 'builtin.module(cse'")?.pipeline).toBe("builtin.module(cse");
  });

  test.each(["module {}", "cse, canonicalize", "// RUN: FileCheck %s", "%0 = my.opt %a", "mlir-opt is a tool"])(
    "%j is none",
    (text) => expect(first(text)).toBeUndefined(),
  );

  test("is not bare if IR comes with it", () => {
    expect([first("mlir-opt --cse"), first("mlir-opt --cse\nmodule {\n}")].map((it) => it?.isBare)).toEqual([
      true,
      false,
    ]);
  });
});

test("every RUN line is read, with the definitions that hold there", () => {
  const lines = [
    "// RUN: mlir-opt %s | FileCheck %s",
    "// DEFINE: %{pass} = cse",
    "// DEFINE: %{run} = mlir-opt %s --%{pass}",
    "// RUN: %{run}",
    "// REDEFINE: %{pass} = sccp",
    "// RUN: %{run}",
  ];
  expect(readSource(lines.join("\n")).commands).toMatchObject([
    { line: 1, hasPasses: false },
    { line: 4, pipeline: "builtin.module(cse)" },
    { line: 6, pipeline: "builtin.module(sccp)" },
  ]);
});

test("definitions that double at each level stay short", () => {
  const doubling = Array.from(
    { length: 60 },
    (_, level) => `// DEFINE: %{a${level + 1}} = %{a${level}} %{a${level}}\n`,
  );
  expect(first(`${doubling.join("")}// RUN: mlir-opt --cse %{a60}`)?.pipeline).toBe("builtin.module(cse)");
});

test("a reproducer's pipeline is unescaped", () => {
  const text =
    'module {}\n{-#\n external_resources: { mlir_reproducer: { pipeline: "builtin.module(p{a=\\22b\\22})" } }\n#-}';
  expect(first(text)?.pipeline).toBe('builtin.module(p{a="b"})');
});

describe("a text", () => {
  const BODY = "// é😀\nfunc.func private @a()\n// -----\n\nfunc.func private @b()\n";
  const count = (text: string, pipeline?: string) => readSource(text, pipeline).chunks.length;

  test("is cut at its markers, in JavaScript's offsets", () => {
    const { chunks } = readSource(BODY);
    expect(chunks.map(({ range }) => BODY.slice(range.from, range.to))).toEqual(BODY.split("// -----"));
    expect(chunks.map(({ symbol, line }) => [symbol, line])).toEqual([
      ["a", 1],
      ["b", 5],
    ]);
  });

  test("is not cut at a banner of dashes", () => {
    expect(count(BODY.replace("-----", "------------"))).toBe(0);
  });

  test("is cut as the RUN line in use says", () => {
    const text = `// RUN: mlir-opt %s --cse\n// RUN: mlir-opt %s --sccp -split-input-file\n${BODY}`;
    expect(["builtin.module(cse)", "builtin.module(sccp)", "inline"].map((used) => count(text, used))).toEqual([
      0, 2, 2,
    ]);
    expect(count(`// RUN: mlir-opt %s --cse\n${BODY}`, "inline")).toBe(0);
  });
});
