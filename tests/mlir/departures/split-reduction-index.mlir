// RUN: --transform-interpreter --check-each
// DIFFERS: split-reduction-index
!op = !transform.any_op
func.func @f(%a: tensor<2x6xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x6xi32>) outs(%b : tensor<2xi32>) {
  ^bb0(%x: i32, %old: i32):
    %j = linalg.index 1 : index
    %weight = arith.index_cast %j : index to i32
    %term = arith.muli %x, %weight : i32
    %new = arith.addi %term, %old : i32
    linalg.yield %new : i32
  } -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %r:4 = transform.structured.split_reduction %op {split_factor = 3} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
