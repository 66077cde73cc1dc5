// RUN: --transform-interpreter
func.func @bounded(%m: memref<index>) -> (index, index) {
  %x = memref.load %m[] : memref<index>
  %always = affine.min affine_map<()[x] -> (4, 16 - x)>()[%x]
  %sometimes = affine.min affine_map<()[x] -> (6, 16 - x)>()[%x]
  return %always, %sometimes : index, index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %it = transform.structured.match ops{["affine.min"]} in %root : (!transform.any_op) -> !transform.any_op
    %x = transform.structured.match ops{["memref.load"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.affine.simplify_bounded_affine_ops %it with [%x : !transform.any_op] within [0] and [13] : !transform.any_op
    transform.yield
  }
}
