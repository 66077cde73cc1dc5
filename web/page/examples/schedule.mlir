// Each op of the script is a step. Put the cursor on a
// handle to light its payload, or change a tile size.
func.func @layer(%x: tensor<8x6xf32>, %w: tensor<6x16xf32>,
                 %bias: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %zero = arith.constant 0.0 : f32
  %out = tensor.empty() : tensor<8x16xf32>
  %zeros = linalg.fill ins(%zero : f32)
    outs(%out : tensor<8x16xf32>) -> tensor<8x16xf32>
  %product = linalg.matmul
    ins(%x, %w : tensor<8x6xf32>, tensor<6x16xf32>)
    outs(%zeros : tensor<8x16xf32>) -> tensor<8x16xf32>
  %biased = linalg.add
    ins(%product, %bias : tensor<8x16xf32>, tensor<8x16xf32>)
    outs(%out : tensor<8x16xf32>) -> tensor<8x16xf32>
  %result = linalg.max
    ins(%biased, %zeros : tensor<8x16xf32>, tensor<8x16xf32>)
    outs(%out : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %result : tensor<8x16xf32>
}

!ops = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !ops) {
    %all = transform.structured.match interface{LinalgOp}
      in %root : (!ops) -> !ops
    %fill, %matmul, %add, %relu = transform.split_handle %all
      : (!ops) -> (!ops, !ops, !ops, !ops)

    // Tile the last op, and pull the others into its loop.
    %tile, %loop = transform.structured.tile_using_forall %relu
      tile_sizes [2, 4] : (!ops) -> (!ops, !ops)
    %add_tile, %loop1 = transform.structured.fuse_into_containing_op
      %add into %loop : (!ops, !ops) -> (!ops, !ops)
    %matmul_tile, %loop2 = transform.structured.fuse_into_containing_op
      %matmul into %loop1 : (!ops, !ops) -> (!ops, !ops)
    %fill_tile, %loop3 = transform.structured.fuse_into_containing_op
      %fill into %loop2 : (!ops, !ops) -> (!ops, !ops)

    %function = transform.get_parent_op %loop3
      {isolated_from_above} : (!ops) -> !ops
    %vectors = transform.structured.vectorize_children_and_apply_patterns
      %function : (!ops) -> !ops
    %buffers = transform.bufferization.one_shot_bufferize
      layout{IdentityLayoutMap} %root
      {bufferize_function_boundaries = true} : (!ops) -> !ops
    transform.yield
  }
}
