// RUN: --cse
func.func @diamond(%flag: i1, %x: i32, %y: i32) -> (i32, i32) {
  %sum = arith.addi %x, %y : i32
  cf.cond_br %flag, ^left, ^right
^left:
  %swapped = arith.addi %y, %x : i32
  %left = arith.subi %x, %y : i32
  return %swapped, %left : i32, i32
^right:
  %not_dominated = arith.subi %x, %y : i32
  %not_commutative = arith.subi %y, %x : i32
  return %not_dominated, %not_commutative : i32, i32
}
