// RUN: --duplicate-function-elimination
// DIFFERS: duplicate-in-other-table
func.func @square(%x: i8) -> i8 {
  %0 = arith.muli %x, %x : i8
  return %0 : i8
}
func.func private @outer() attributes {my.related = @inner::@second}
module @inner {
  func.func @first(%x: i8) -> i8 {
    %0 = arith.muli %x, %x : i8
    return %0 : i8
  }
  func.func @second(%x: i8) -> i8 {
    %0 = arith.muli %x, %x : i8
    return %0 : i8
  }
  func.func @user(%x: i8) -> i8 {
    %0 = call @second(%x) : (i8) -> i8
    return %0 : i8
  }
}
