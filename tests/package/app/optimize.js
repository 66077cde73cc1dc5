import { init, Module, PassManager } from "passlab";

const func = (/** @type {number} */ n) =>
  `func.func @f${n}() -> i32 { %0 = arith.constant ${n} : i32 %1 = arith.addi %0, %0 : i32 return %1 : i32 }\n`;

export const source = Array.from({ length: 2000 }, (_, n) => func(n)).join("");
export const pipeline = "builtin.module(func.func(canonicalize))";

export async function optimize() {
  const { threads } = await init({ threads: 2 });
  const module = Module.parse(source);
  PassManager.parse(pipeline).run(module);
  return { text: String(module), threads };
}
