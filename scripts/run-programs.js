// Checks that passes keep the meaning of the programs in tests/programs.
//
// passlab-opt runs each `// PIPELINE:` line of a program on its functions, and mlir-opt lowers what is left. A
// `// TO LLVM:` line is a whole pipeline that needs no help. mlir-runner must then return the program's `// RESULT:`,
// or without one the same as for the program as written. So must passlab-runner, with no lowering.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root } from "./command.js";
import { evaluated, lowered, resultOf, transformed } from "./programs/tools.js";

const folder = join(root, "tests", "programs");

for (const name of readdirSync(folder)) {
  const text = readFileSync(join(folder, name), "utf8");
  const unchanged = transformed(text, "builtin.module()");
  const expected = /^\/\/ RESULT: (.*)$/m.exec(text)?.[1] ?? resultOf(lowered(text));
  if (evaluated(text) !== expected) fail(`passlab-runner gives ${evaluated(text)} for ${name}, not ${expected}.`);
  for (const [, kind, pipeline = ""] of text.matchAll(/^\/\/ (PIPELINE|TO LLVM): (.*)$/gm)) {
    const isWhole = kind === "TO LLVM";
    const whole = isWhole ? pipeline : `builtin.module(func.func(${pipeline}))`;
    const after = transformed(text, whole);
    if (after === unchanged) fail(`${pipeline} changes nothing in ${name}.`);
    const result = resultOf(isWhole ? after : lowered(after));
    if (result !== expected) fail(`After ${pipeline}, ${name} returns ${result} instead of ${expected}.`);
    if (evaluated(after) !== expected) fail(`After ${pipeline}, passlab-runner gives ${evaluated(after)} for ${name}.`);
    console.log(`ok ${name}: ${pipeline}`);
  }
}
