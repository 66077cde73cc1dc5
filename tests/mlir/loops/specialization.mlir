// RUN: --scf-for-loop-specialization --scf-parallel-loop-specialization
func.func @tile(%m: memref<?xindex>, %left: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %size = affine.min affine_map<(d0) -> (8, d0)>(%left)
  scf.for %i = %c0 to %size step %c1 {
    memref.store %size, %m[%i] : memref<?xindex>
  }
  scf.parallel (%i) = (%c0) to (%size) step (%c1) {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}
