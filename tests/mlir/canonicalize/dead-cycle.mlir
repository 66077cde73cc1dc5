// RUN: --canonicalize
// The counter only feeds itself; the sum is returned.
func.func @spin(%start: i32, %again: i1) -> i32 {
  cf.br ^loop(%start, %start : i32, i32)
^loop(%counter: i32, %sum: i32):
  %next = arith.muli %counter, %counter : i32
  %more = arith.addi %sum, %start : i32
  cf.cond_br %again, ^loop(%next, %more : i32, i32), ^done
^done:
  return %more : i32
^never:
  return %start : i32
}
