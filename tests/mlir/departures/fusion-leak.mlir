// RUN: --affine-loop-fusion --check-each
// DIFFERS: fusion-leak
func.func @f(%in: memref<8xi32>, %squares: memref<8xi32>, %out: memref<2xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %in[%i] : memref<8xi32>
    %y = arith.muli %x, %x : i32
    affine.store %y, %squares[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 2 {
    %y = affine.load %squares[%i] : memref<8xi32>
    affine.store %y, %out[%i] : memref<2xi32>
  }
  return
}
