// RUN: --sroa
func.func @f(%x: i32, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %split = memref.alloca() : memref<2x2xi32>
  memref.store %x, %split[%c0, %c1] : memref<2x2xi32>
  memref.store %x, %split[%c1, %c0] : memref<2x2xi32>
  %result = memref.load %split[%c0, %c1] : memref<2x2xi32>
  %indexed = memref.alloca() : memref<2xi32>
  memref.store %x, %indexed[%i] : memref<2xi32>
  %large = memref.alloca() : memref<17xi32>
  memref.store %x, %large[%c0] : memref<17xi32>
  return %result : i32
}
