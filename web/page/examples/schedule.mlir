// Change the tile sizes in the script, and watch the loops.
module attributes {transform.with_named_sequence} {
  func.func @layer(%x: tensor<8x6xf32>, %w: tensor<6x16xf32>, %bias: tensor<8x16xf32>) -> tensor<8x16xf32> {
    %zeros = arith.constant dense<0.0> : tensor<8x16xf32>
    %out = tensor.empty() : tensor<8x16xf32>
    %sum = linalg.matmul ins(%x, %w : tensor<8x6xf32>, tensor<6x16xf32>) outs(%bias : tensor<8x16xf32>) -> tensor<8x16xf32>
    %relu = linalg.max ins(%sum, %zeros : tensor<8x16xf32>, tensor<8x16xf32>) outs(%out : tensor<8x16xf32>) -> tensor<8x16xf32>
    return %relu : tensor<8x16xf32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %relu = transform.structured.match ops{["linalg.max"]} in %root : (!transform.any_op) -> !transform.any_op
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_forall %relu tile_sizes [2, 4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %fused, %both = transform.structured.fuse_into_containing_op %matmul into %loop
      : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %function = transform.get_parent_op %both {isolated_from_above} : (!transform.any_op) -> !transform.any_op
    %vectors = transform.structured.vectorize_children_and_apply_patterns %function
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
