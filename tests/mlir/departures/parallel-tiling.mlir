// RUN: --scf-parallel-loop-tiling="parallel-loop-tile-sizes=4,5 no-min-max-bounds"
// DIFFERS: parallel-tile-test, parallel-tile-overflow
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
func.func @near_the_end(%m: memref<index>) {
  %c1 = arith.constant 1 : index
  %from = arith.constant 9223372036854775804 : index
  %to = arith.constant 9223372036854775807 : index
  scf.parallel (%i) = (%from) to (%to) step (%c1) {
    memref.store %c1, %m[] : memref<index>
  }
  return
}
