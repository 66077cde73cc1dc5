// RUN: --scf-parallel-loop-fusion
// DIFFERS: parallel-fusion-dependence
func.func @overwrites_neighbour(%m: memref<13xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  scf.parallel (%i) = (%c1) to (%c12) step (%c1) {
    memref.store %c0, %m[%i] : memref<13xindex>
  }
  scf.parallel (%i) = (%c1) to (%c12) step (%c1) {
    %next = arith.addi %i, %c1 : index
    memref.store %c3, %m[%next] : memref<13xindex>
  }
  return
}
