// RUN: --scf-for-loop-specialization
// DIFFERS: specialize-results
func.func @sum(%left: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %end = affine.min affine_map<(d0) -> (8, d0)>(%left)
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%so_far = %c3) -> index {
    %next = arith.addi %so_far, %i : index
    scf.yield %next : index
  }
  return %r : index
}
