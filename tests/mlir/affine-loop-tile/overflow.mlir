// RUN: --affine-loop-tile=tile-size=4 --mlir-print-op-on-diagnostic=false
// DIFFERS: tile-overflow
func.func @near_the_end(%m: memref<index>) {
  affine.for %i = 9223372036854775801 to 9223372036854775807 {
    affine.store %i, %m[] : memref<index>
  }
  return
}
