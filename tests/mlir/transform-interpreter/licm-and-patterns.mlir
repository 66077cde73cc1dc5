// RUN: --transform-interpreter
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
    transform.apply_licm to %loop : !transform.any_op
    %f = transform.get_parent_op %loop {isolated_from_above} : (!transform.any_op) -> !transform.any_op
    transform.print %f : !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !transform.any_op
    transform.yield
  }
}
