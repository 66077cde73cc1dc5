// RUN: --canonicalize --mlir-print-debuginfo

// Locations that are fused lazily print like those that are fused at once.
func.func @chain(%s0: i32 loc("x")) -> (i32, i32) {
  %one = arith.constant 1 : i32 loc("one")
  %s1 = arith.addi %s0, %one : i32 loc("a")
  %s2 = arith.addi %s1, %one : i32 loc("b")
  %s3 = arith.addi %s2, %one : i32 loc("c")
  %s4 = arith.addi %s3, %one : i32 loc("d")
  %s5 = arith.addi %s4, %one : i32 loc("e")
  %s6 = arith.addi %s5, %one : i32 loc("f")
  %s7 = arith.addi %s6, %one : i32 loc("g")
  %s8 = arith.addi %s7, %one : i32 loc("h")
  %s9 = arith.addi %s8, %one : i32 loc("i")
  %s10 = arith.addi %s9, %one : i32 loc("j")
  %s11 = arith.addi %s10, %one : i32 loc("k")
  %s12 = arith.addi %s11, %one : i32 loc("a")
  %s13 = arith.addi %s12, %one : i32 loc("l")
  return %s12, %s13 : i32, i32 loc("end")
} loc("f")
