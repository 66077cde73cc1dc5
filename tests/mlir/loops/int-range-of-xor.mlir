// RUN: --int-range-optimizations
func.func @xor(%x: i32) -> i1 {
  %eight = arith.constant 8 : i32
  %seven = arith.constant 7 : i32
  %small = arith.minui %x, %eight : i32
  %mixed = arith.xori %small, %seven : i32
  %below = arith.cmpi ult, %mixed, %seven : i32
  return %below : i1
}
