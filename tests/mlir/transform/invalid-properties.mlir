// RUN: --split-input-file --verify-diagnostics
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected the type of the parameter attribute ('i64') to match the parameter type ('i32')}}
    %n = transform.num_associations %h : (!op) -> !transform.param<i32>
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected type attribute, got 0 : i64}}
    %n = transform.num_associations %h : (!op) -> !transform.type
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{unsupported memcpy op}}
    %a, %b = transform.structured.bufferize_to_allocation %h {memcpy_op = "x"} : !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{unsupported alloc op}}
    %a, %b = transform.structured.bufferize_to_allocation %h {alloc_op = "x"} : !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects 2 loop results}}
    %a, %b = transform.structured.fuse %h tile_sizes [2, 2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects 1 loop results}}
    %a = transform.structured.fuse %h tile_sizes [2, 2] {use_forall} : (!op) -> (!op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects interchange values to be in range [0, 1), found: 1}}
    %a, %b = transform.structured.fuse %h tile_sizes [2] interchange [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{found duplicate interchange value: 0}}
    %a, %b:2 = transform.structured.fuse %h tile_sizes [2, 2] interchange [0, 0] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects interchange values to be in range [0, 2), found: -1}}
    %a, %b:2 = transform.structured.fuse %h tile_sizes [2, 2] interchange [0, -1] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects all results type to be the same}}
    %a:3 = "transform.structured.multitile_sizes"(%h) <{dimension = 0, target_size = 3}> : (!op) -> (!op, !transform.param<i64>, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{"matmul_inner_dims_order" is not a valid permutation}}
    %a = transform.structured.pack_greedily %h matmul_packed_sizes = [8, 8, 8] matmul_inner_dims_order = [1, 1, 0] : (!op) -> !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{at most one of the packed_size and the padded_sizes_next_multiple_of can be nonzero for}}
    %a = transform.structured.pack_greedily %h matmul_packed_sizes = [8, 8, 8] matmul_padded_sizes_next_multiple_of = [0, 4, 0] matmul_inner_dims_order = [1, 2, 0] : (!op) -> !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects nofold_flags to contain booleans (0/1), found [2, 1]}}
    %a:3 = transform.structured.pad %h {nofold_flags = [2, 1]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects padding_dimensions to contain positive integers, found [0, -1]}}
    %a:3 = transform.structured.pad %h {padding_dimensions = [0, -1]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects as many multiples as padding_dimensions}}
    %a:3 = transform.structured.pad %h pad_to_multiple_of [2] {padding_dimensions = [0, 1]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects transpose_paddings to be a permutation, found [1, 1]}}
    %a:3 = transform.structured.pad %h {transpose_paddings = [[0, 1], [1, 1]]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{invalid copy_back_op}}
    %a:3 = transform.structured.pad %h {copy_back_op = "x"} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects transpose to be a permutation, found 1, 1}}
    %a = transform.structured.hoist_pad %h by 1 loops, transpose by [1, 1] : (!op) -> !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expects transpose to be a permutation, found 1, 2}}
    %a = transform.structured.hoist_pad.build_packing_loop_nest %h above %h, transpose by [1, 2] : (!op, !op) -> !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected same number of sizes (1) and scalable sizes (2)}}
    %a, %b = transform.structured.tile_using_for %h tile_sizes [2] {scalable_sizes = array<i1: true, true>} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected same number of sizes (1) and scalable sizes (0)}}
    %a, %b = "transform.structured.tile_using_for"(%h) <{static_sizes = array<i64: 2>}> : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{either (packed_)num_threads or (packed_)tile_sizes must be specified}}
    %a, %b = transform.structured.tile_using_forall %h : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected same number of vector sizes (1) and scalable sizes (0)}}
    "transform.structured.vectorize"(%h) <{static_vector_sizes = array<i64: 2>}> : (!op) -> ()
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{expected a function handle or name to call}}
    %a = transform.func.cast_and_call before %h : (!op) -> !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{function handle and name are mutually exclusive}}
    %a = transform.func.cast_and_call @f %h before %h : (!op, !op) -> !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{'print_conflicts' requires 'test_analysis_only'}}
    %a = transform.bufferization.one_shot_bufferize %h {print_conflicts = true} : (!op) -> !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{'dump_alias_sets' requires 'test_analysis_only'}}
    %a = transform.bufferization.one_shot_bufferize %h {dump_alias_sets = true} : (!op) -> !op
    transform.yield
  }
}

// -----
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @f(%h: !op) {
    // expected-error @below {{transform requires empty or size-3 grid_dims}}
    %a = transform.gpu.map_forall_to_blocks %h grid_dims = [1] : (!op) -> !op
    transform.yield
  }
}
