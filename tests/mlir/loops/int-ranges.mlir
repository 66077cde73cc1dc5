// RUN: --int-range-optimizations
func.func private @small(%x: i32) -> i32 {
  %mask = arith.constant 7 : i32
  %r = arith.andi %x, %mask : i32
  return %r : i32
}
func.func @ranges(%x: i32, %m: memref<i1>) -> (i32, i32, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %small = call @small(%x) : (i32) -> i32
  %eight = arith.constant 8 : i32
  %same = arith.remsi %small, %eight : i32
  %zero = arith.divsi %small, %eight : i32
  %unknown = arith.cmpi slt, %x, %eight : i32
  scf.for %i = %c0 to %c12 step %c3 {
    %inside = arith.cmpi slt, %i, %c12 : index
    %early = arith.cmpi slt, %i, %c3 : index
    memref.store %inside, %m[] : memref<i1>
    memref.store %early, %m[] : memref<i1>
  }
  return %same, %zero, %unknown : i32, i32, i1
}
