// RUN: --canonicalize
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %unused = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %used = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %used : !transform.any_op
    transform.yield
  }
}
