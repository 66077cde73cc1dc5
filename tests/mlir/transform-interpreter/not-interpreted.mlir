// RUN: --transform-interpreter
// DIFFERS: passlab cannot apply the op
module attributes {transform.with_named_sequence} {
  func.func @sum(%n: index) -> index {
    %same = arith.muli %n, %n : index
    %r = scf.for %i = %n to %n step %n iter_args(%sum = %n) -> index {
      %x = arith.muli %n, %n : index
      %y = arith.muli %n, %n : index
      %dead = arith.subi %x, %i : index
      %more = arith.addi %sum, %y : index
      scf.yield %more : index
    }
    return %r : index
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %loop {factor = 2} : !transform.any_op
    transform.yield
  }
}
