// RUN: --transform-interpreter
func.func @nested(%x: index) -> index {
  %tile = affine.min affine_map<()[x] -> (x, 8)>()[%x]
  %size = affine.min affine_map<()[t] -> (t, 32)>()[%tile] {chosen}
  return %size : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %it = transform.structured.match attributes {chosen} in %root : (!transform.any_op) -> !transform.any_op
    transform.affine.simplify_min_max_affine_ops %it : !transform.any_op
    transform.yield
  }
}
