// Twenty iterations become three vectors of eight, and a mask keeps the last four lanes out of the sum.
// Try other sizes under "Edit as list".
func.func @dot(%a: memref<20xi32>, %b: memref<20xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = affine.for %i = 0 to 20 iter_args(%so_far = %zero) -> i32 {
    %x = affine.load %a[%i] : memref<20xi32>
    %y = affine.load %b[%i] : memref<20xi32>
    %product = arith.muli %x, %y : i32
    %next = arith.addi %so_far, %product : i32
    affine.yield %next : i32
  }
  return %sum : i32
}
