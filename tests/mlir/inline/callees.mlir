// RUN: --inline --allow-unregistered-dialect
func.func private @goes(%x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  return %square : i32
}
func.func private @recursive(%x: i32) -> i32 {
  %again = call @recursive(%x) : (i32) -> i32
  return %again : i32
}
func.func private @unknown_op(%x: i32) -> i32 {
  %made = "some.op"(%x) : (i32) -> i32
  return %made : i32
}
func.func @main(%x: i32) -> i32 {
  %a = call @goes(%x) : (i32) -> i32
  %b = call @goes(%a) : (i32) -> i32
  %c = call @recursive(%b) : (i32) -> i32
  %d = call @unknown_op(%c) : (i32) -> i32
  return %d : i32
}
