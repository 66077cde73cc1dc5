// RUN: --inline=op-pipelines=func.func(cse)
// With cse in the place of canonicalize, the two sums merge and the product by 1 stays.
func.func private @double(%n: i32) -> i32 {
  %r = arith.addi %n, %n : i32
  return %r : i32
}
func.func @main(%n: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %a = call @double(%n) : (i32) -> i32
  %b = call @double(%n) : (i32) -> i32
  %c = arith.muli %b, %one : i32
  return %a, %c : i32, i32
}
