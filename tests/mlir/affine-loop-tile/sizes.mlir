// RUN: --affine-loop-tile=tile-sizes=2 --mlir-print-local-scope
func.func @second_is_four(%g: memref<?x?xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %0 = affine.load %g[%i, %j] : memref<?x?xi32>
      affine.store %0, %g[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
