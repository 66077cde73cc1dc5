// RUN: --scf-parallel-loop-fusion
func.func @same_point(%out: memref<13xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %between = memref.alloc() : memref<13xindex>
  scf.parallel (%i) = (%c1) to (%c12) step (%c1) {
    memref.store %i, %between[%i] : memref<13xindex>
  }
  scf.parallel (%i) = (%c1) to (%c12) step (%c1) {
    %x = memref.load %between[%i] : memref<13xindex>
    memref.store %x, %out[%i] : memref<13xindex>
  }
  return
}
func.func @other_point(%out: memref<13xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %between = memref.alloc() : memref<13xindex>
  scf.parallel (%i) = (%c1) to (%c12) step (%c1) {
    memref.store %i, %between[%i] : memref<13xindex>
  }
  scf.parallel (%i) = (%c1) to (%c12) step (%c1) {
    %x = memref.load %between[%c3] : memref<13xindex>
    memref.store %x, %out[%i] : memref<13xindex>
  }
  return
}
