// RUN: --transform-interpreter --check-each
// DIFFERS: negative-padding
!op = !transform.any_op
func.func @f(%a: tensor<?xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<?xi32>) outs(%b : tensor<4xi32>) {
  ^bb0(%x: i32, %old: i32):
    %new = arith.addi %x, %old : i32
    linalg.yield %new : i32
  } -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %r:2 = transform.structured.pad_tiling_interface %op to padding_sizes [4] : (!op) -> (!op, !op)
    transform.yield
  }
}
