// RUN: --inline --mlir-print-debuginfo --mlir-print-local-scope
func.func private @leaf(%x: i8 loc("x")) -> i8 {
  %0 = arith.muli %x, %x : i8 loc(callsite("square" at "leaf"))
  return %0 : i8 loc(unknown)
} loc(unknown)
func.func private @branch(%x: i8 loc("x")) -> i8 {
  %0 = call @leaf(%x) : (i8) -> i8 loc(callsite("twig" at "branch"))
  return %0 : i8 loc(unknown)
} loc(unknown)
func.func @trunk(%x: i8 loc("x")) -> i8 {
  %0 = call @branch(%x) : (i8) -> i8 loc("trunk")
  return %0 : i8 loc(unknown)
} loc(unknown)
