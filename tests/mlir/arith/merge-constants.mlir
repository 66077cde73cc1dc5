// RUN: --canonicalize
func.func @merges(%x: i32) -> (i32, i32, i32) {
  %a = arith.constant 30 : i32
  %b = arith.constant 12 : i32
  %sum = arith.addi %x, %a overflow<nsw, nuw> : i32
  %0 = arith.addi %sum, %b overflow<nuw> : i32
  %rest = arith.subi %a, %x : i32
  %1 = arith.subi %b, %rest : i32
  %scaled = arith.muli %x, %a : i32
  %2 = arith.muli %scaled, %b : i32
  return %0, %1, %2 : i32, i32, i32
}

func.func @times_minus_one(%x: i32, %y: i32) -> i32 {
  %m = arith.constant -1 : i32
  %negated = arith.muli %y, %m : i32
  %0 = arith.addi %negated, %x : i32
  return %0 : i32
}

func.func @one_constant_only(%x: i32, %y: i32) -> i32 {
  %a = arith.constant 30 : i32
  %sum = arith.addi %x, %y : i32
  %0 = arith.addi %sum, %a : i32
  return %0 : i32
}
