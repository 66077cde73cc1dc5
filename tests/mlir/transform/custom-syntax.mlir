// RUN: --verify-roundtrip
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_reduction(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %size = transform.match.structured failures(propagate) %op : (!transform.any_op) -> !transform.param<i64> {
    ^bb0(%it: !transform.any_op):
      transform.match.structured.dim %it[except(-1)] {parallel} : !transform.any_op
      transform.match.structured.input %it[all] : !transform.any_op
      %last = transform.match.structured.dim %it[-1] : (!transform.any_op) -> !transform.param<i64>
      transform.match.structured.yield %last : !transform.param<i64>
    }
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @tile(%op: !transform.any_op {transform.consumed}) {
    %n = transform.param.constant 8 -> !transform.param<i64>
    %a:2 = transform.structured.tile_using_for %op tile_sizes [0, [4]] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %b:2 = transform.structured.tile_using_forall %a#0 num_threads *(%n)
        : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    %c = transform.structured.split %b#0 after %n {dimension = 0} : !transform.any_op, !transform.param<i64>
    transform.structured.vectorize %c vector_sizes [%n, [2]] : !transform.any_op, !transform.param<i64>
    transform.yield
  }
  transform.named_sequence @main(%root: !transform.any_op, %value: !transform.any_value) {
    %new = transform.foreach_match in %root @is_reduction -> @tile : (!transform.any_op) -> !transform.any_op
    transform.sequence %new, %value : (!transform.any_op, !transform.any_value) failures(suppress) {
    ^bb0(%op: !transform.any_op, %inner: !transform.any_value):
    }
    transform.yield
  }
}
