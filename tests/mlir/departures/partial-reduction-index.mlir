// RUN: --transform-interpreter --check-each
// DIFFERS: partial-reduction-index
func.func @f(%a: tensor<5x7xi32>, %s: tensor<5xi32>) -> tensor<5xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<5x7xi32>) outs(%s : tensor<5xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %j = linalg.index 1 : index
    %weight = arith.index_cast %j : index to i32
    %term = arith.muli %x, %weight : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %0 : tensor<5xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
