// RUN: --canonicalize
func.func @simplifies(%c: i1, %x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %one = arith.constant 1 : i8
  %zero = arith.constant 0 : i8
  %true = arith.constant true
  %0 = arith.select %c, %zero, %one : i8
  %not = arith.xori %c, %true : i1
  %1 = arith.select %not, %x, %y : i8
  %inner = arith.select %c, %x, %one : i8
  %2 = arith.select %c, %inner, %y : i8
  %same = arith.cmpi eq, %y, %x : i8
  %3 = arith.select %same, %x, %y : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

func.func @stays(%c: i1, %d: i1, %x: i8, %y: i8) -> (i8, i8) {
  %inner = arith.select %d, %x, %y : i8
  %0 = arith.select %c, %inner, %y : i8
  %less = arith.cmpi slt, %x, %y : i8
  %1 = arith.select %less, %x, %y : i8
  return %0, %1 : i8, i8
}
