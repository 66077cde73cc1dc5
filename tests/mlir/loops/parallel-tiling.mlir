// RUN: --scf-parallel-loop-tiling=parallel-loop-tile-sizes=4,5
func.func @grid(%m: memref<12x?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c12, %n) step (%c1, %c3) {
    memref.store %i, %m[%i, %j] : memref<12x?xindex>
  }
  return
}
