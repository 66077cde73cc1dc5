// RUN: --transform-interpreter --mlir-print-op-on-diagnostic=false
// DIFFERS: the message about an op of another name does not print that op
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
    %add = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    %product = transform.get_producer_of_operand %add[1] : (!transform.any_op) -> !transform.any_op
    %users = transform.get_consumers_of_result %product[0] : (!transform.any_op) -> !transform.any_op
    %both = transform.merge_handles deduplicate %product, %add, %users : !transform.any_op
    %first, %second = transform.split_handle %both : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.debug.emit_remark_at %first, "first" : !transform.any_op
    %count = transform.num_associations %both : (!transform.any_op) -> !transform.param<i64>
    transform.debug.emit_param_as_remark %count, "of" at %second : !transform.param<i64>, !transform.any_op
    %wrong = transform.cast %add : !transform.any_op to !transform.op<"arith.muli">
    transform.yield
  }
}
