// RUN: --canonicalize
func.func @with_own_complement(%x: i8) -> (i8, i8) {
  %ones = arith.constant -1 : i8
  %not = arith.xori %x, %ones : i8
  %0 = arith.andi %not, %x : i8
  %1 = arith.ori %x, %not : i8
  return %0, %1 : i8, i8
}

func.func @partly_flipped(%x: i8) -> i8 {
  %low = arith.constant 15 : i8
  %some = arith.xori %x, %low : i8
  %0 = arith.andi %some, %x : i8
  return %0 : i8
}

func.func @negated_comparison(%x: i8, %y: i8) -> i1 {
  %true = arith.constant true
  %below = arith.cmpi ult, %x, %y : i8
  %0 = arith.xori %below, %true : i1
  return %0 : i1
}
