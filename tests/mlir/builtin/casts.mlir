// RUN: --canonicalize
func.func @there_and_back(%x: i32, %y: i8) -> (i32, i8) {
  %packed = builtin.unrealized_conversion_cast %x, %y : i32, i8 to i64
  %parts:2 = builtin.unrealized_conversion_cast %packed : i64 to i32, i8
  return %parts#0, %parts#1 : i32, i8
}
func.func @elsewhere(%x: i32) -> i16 {
  %wide = builtin.unrealized_conversion_cast %x : i32 to i64
  %narrow = builtin.unrealized_conversion_cast %wide : i64 to i16
  return %narrow : i16
}
