// RUN: --canonicalize
func.func @cancels(%x: i16, %y: i16) -> (i16, i16, i16, i16, i16) {
  %less = arith.subi %x, %y : i16
  %0 = arith.addi %y, %less : i16
  %more = arith.addi %y, %x : i16
  %1 = arith.subi %more, %y : i16
  %2 = arith.subi %less, %x : i16
  %mixed = arith.xori %x, %y : i16
  %3 = arith.xori %x, %mixed : i16
  %times = arith.muli %x, %y overflow<nsw> : i16
  %4 = arith.divsi %times, %y : i16
  return %0, %1, %2, %3, %4 : i16, i16, i16, i16, i16
}

func.func @other_operand_or_flag(%x: i16, %y: i16) -> (i16, i16) {
  %less = arith.subi %x, %y : i16
  %0 = arith.addi %x, %less : i16
  %times = arith.muli %x, %y overflow<nsw> : i16
  %1 = arith.divui %times, %y : i16
  return %0, %1 : i16, i16
}
