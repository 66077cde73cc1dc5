// RUN: --transform-interpreter
// DIFFERS: scf-unroll-crossed-bounds
func.func @sum(%left: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %end = arith.subi %left, %c12 : index
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%so_far = %c3) -> index {
    %next = arith.addi %so_far, %i : index
    scf.yield %next : index
  }
  return %r : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %it = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %it {factor = 2} : !transform.any_op
    transform.yield
  }
}
