// RUN: --canonicalize
// The result is a fresh constant, which shows in the order of the two.
func.func @order(%x: i32) -> (i1, i32) {
  %never = arith.cmpi sgt, %x, %x : i32
  %ones = arith.constant -1 : i32
  %0 = arith.ori %x, %ones : i32
  return %never, %0 : i1, i32
}
