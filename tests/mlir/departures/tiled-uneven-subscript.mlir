// RUN: --transform-interpreter --check-each
// DIFFERS: tiled-uneven-subscript
!op = !transform.any_op
func.func @f(%a: tensor<3x4xi32>, %b: tensor<7x8xi32>) -> tensor<7x8xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i mod 3, j floordiv 2)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3x4xi32>) outs(%b : tensor<7x8xi32>) {
  ^bb0(%x: i32, %old: i32):
    %new = arith.addi %x, %old : i32
    linalg.yield %new : i32
  } -> tensor<7x8xi32>
  return %0 : tensor<7x8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %r:3 = transform.structured.tile_using_for %op tile_sizes [3, 3] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
