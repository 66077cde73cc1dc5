// IR in any amount, and a pipeline that has work to do on it.

/** Functions with something for folding, CSE and hoisting to do. */
export function manyFunctions(count: number, loops: number): string {
  const loop = (seed: number, n: number) => `
  %k${n} = arith.constant ${seed + n} : i64
  %r${n + 1} = scf.for %i = %zero to %size step %one iter_args(%total = %r${n}) -> i64 {
    %square = arith.muli %k${n}, %k${n} : i64
    %a = arith.xori %x, %square : i64
    %b = arith.xori %x, %square : i64
    %sum = arith.addi %a, %b : i64
    %unused = arith.subi %sum, %total : i64
    %next = arith.muli %total, %sum : i64
    %same = arith.ori %next, %next : i64
    scf.yield %same : i64
  }`;
  const func = (index: number) => `func.func @f${index}(%r0: i64, %x: i64, %size: index) -> i64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index${Array.from({ length: loops }, (_, n) => loop(index, n)).join("")}
  return %r${loops} : i64
}\n`;
  return Array.from({ length: count }, (_, index) => func(index)).join("");
}

export const OPTIMIZE = "builtin.module(func.func(canonicalize,cse,loop-invariant-code-motion,canonicalize))";
