// RUN: --transform-interpreter --split-input-file
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%top: !transform.any_op):
      %none = transform.get_parent_op %top : (!transform.any_op) -> !transform.any_op
      transform.annotate %top "went_on" : !transform.any_op
    }
    transform.yield
  }
}
// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(propagate) {
    ^bb0(%top: !transform.any_op):
      %none = transform.get_parent_op %top : (!transform.any_op) -> !transform.any_op
      transform.annotate %top "went_on" : !transform.any_op
    }
    transform.yield
  }
}
