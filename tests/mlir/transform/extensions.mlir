// RUN: --verify-roundtrip
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%arg0: !transform.any_op, %arg1: !transform.any_value, %arg2: !transform.op<"linalg.unpack">) {
    %empty_op, %transpose_op, %collapse_shape_op, %extract_slice_op = transform.structured.lower_unpack %arg2 : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    %0 = transform.structured.pack_greedily %arg0 matmul_packed_sizes = [8, %arg0, 32] matmul_padded_sizes_next_multiple_of = [0, 0, 0] matmul_inner_dims_order = [1, 2, 0] : (!transform.any_op, !transform.any_op) -> !transform.any_op
    %1 = transform.structured.promote_tensor to 1 : i64 %arg1 : !transform.any_value
    %fill_op:2, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %arg0 reduction_dims = [1] by tile_sizes = [0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %fill_op_0, %split_op_1, %combining_op_2, %forall_op = transform.structured.tile_reduction_using_forall %arg0 by num_threads = [0, 5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.affine.simplify_min_max_affine_ops %arg0 : !transform.any_op
    %2 = transform.memref.make_loop_independent %arg0 {num_loops = 1 : i64} : (!transform.any_op) -> !transform.any_op
    %3 = transform.alternatives %arg0 : !transform.any_op -> !transform.any_op {
    ^bb0(%arg3: !transform.any_op):
      transform.yield %arg3 : !transform.any_op
    }, {
    ^bb0(%arg3: !transform.any_op):
      transform.yield %arg3 : !transform.any_op
    }
    %4 = transform.gpu.map_forall_to_blocks %arg0 generate_gpu_launch grid_dims = [1, 2, 3] : (!transform.any_op) -> !transform.any_op
    %5 = transform.gpu.map_nested_forall_to_threads %arg0 block_dims = [1, 2, 3] warp_size = 64 : (!transform.any_op) -> !transform.any_op
    %6 = transform.dlti.query ["a"] at %arg0 : (!transform.any_op) -> !transform.any_param
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.memref.expand_ops
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
      transform.apply_patterns.vector.interleave_to_shuffle
      transform.apply_patterns.vector.unroll_from_elements
      transform.apply_patterns.vector.unroll_to_elements
      transform.apply_patterns.gpu.unroll_vectors_subgroup_mma[16, 16, 8]
      transform.apply_patterns.gpu.eliminate_barriers
    } : !transform.any_op
    transform.apply_conversion_patterns to %arg0 {
      transform.apply_conversion_patterns.scf.structural_conversions
      transform.apply_conversion_patterns.scf.scf_to_control_flow
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } : !transform.any_op
    transform.yield
  }
}
