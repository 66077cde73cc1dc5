// RUN: --transform-interpreter --check-each
// DIFFERS: zero-padded-reduction
!op = !transform.any_op
func.func @f(%a: tensor<2x5xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x5xi32>) outs(%b : tensor<2xi32>) {
  ^bb0(%x: i32, %old: i32):
    %new = arith.minui %x, %old : i32
    linalg.yield %new : i32
  } -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %r = transform.structured.pack %op packed_sizes = [0, 3] : (!op) -> !op
    transform.yield
  }
}
