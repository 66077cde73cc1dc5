// RUN: --mlir-use-nameloc-as-prefix
func.func @f(%x: i32 loc("input")) -> i32 {
  %one = arith.constant 1 : i32 loc("1st value"("a.c":1:2 to :9))
  %sum = arith.addi %x, %one : i32 loc(callsite("sum"("a.c":2:3) at "b.c":4:5))
  return %sum : i32 loc(fused<"why">["a.c":3:1, "a.c":3:5 to 4:1])
} loc(unknown)
