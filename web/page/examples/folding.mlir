// Select canonicalize, then step through its
// rewrites to watch one fold enable the next.
func.func @seconds(%days: i64) -> i64 {
  %c24 = arith.constant 24 : i64
  %c60 = arith.constant 60 : i64
  %hour = arith.muli %c60, %c60 : i64
  %day = arith.muli %hour, %c24 : i64
  %none = arith.subi %days, %days : i64
  %total = arith.muli %days, %day : i64
  %result = arith.addi %total, %none : i64
  return %result : i64
}
