// RUN: --transform-interpreter
func.func @two(%x: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c12 = arith.constant 12 : index
  %sum = scf.for %i = %c1 to %c12 step %c1 iter_args(%so_far = %x) -> index {
    %next = arith.addi %so_far, %i : index
    scf.yield %next : index
  }
  %product = scf.for %i = %c1 to %c12 step %c1 iter_args(%so_far = %x) -> index {
    %next = arith.muli %so_far, %i : index
    scf.yield %next : index
  }
  return %sum, %product : index, index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %it = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %first, %second = transform.split_handle %it : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.loop.fuse_sibling %first into %second : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
