//! The ops that change linalg payload.

mod verify;

use passlab_ir::text::{OpParser, OpPrinter, Operands, Parsed};
use passlab_ir::{
    AnyAttr, ArrayAttr, BoolArray, BoolAttr, DYNAMIC, I64Array, I64ArrayAttr, I64Attr, Name, OpState, PropertyKind,
    StringAttr, UnitAttr,
};

use super::constraints::{
    ANY_OP, ANY_VALUE, Bools, COLLAPSE, EMPTY, EXPAND, EXTRACT, HANDLE, IntLists, NonNegative, NonNegativeArray, PACK,
    PAD, SIZE, Side, TRANSPOSE, Triple, TripleOrEmpty, UNPACK, VALUE_HANDLE, WinogradShape,
};
use super::{DIALECT, effects, syntax};
use passlab_core::indexing::DYNAMIC_INDEX_LIST;
use passlab_core::scf::DeviceMapping;
use passlab_ir::{name_results_as_declared, op_families};

const MATERIALIZE: &str = "bufferization.materialize_in_destination";

op_families! {
    pub(super) OPS;

    each {
        operands: [target: HANDLE], results: [transformed: HANDLE], format: syntax::FUNCTIONAL,
        effects_of: effects::consumes_all,
    }

    /// Lowers each payload op to loops.
    ToLoops "transform.structured.convert_to_loops" {}
    /// Lowers the rank of a convolution that has a window of size 1.
    Decompose "transform.structured.decompose" {}
    /// Spells an aggregate op, such as a softmax, with simpler ones.
    DecomposeInterface "transform.structured.decompose_interface" {}
    /// Spells a Winograd transform with loops.
    DecomposeWinograd "transform.structured.decompose_winograd_op" {}
    /// Gives an elementwise op one loop.
    Flatten "transform.structured.flatten_elementwise" {}
    /// Turns a named op into a `linalg.generic`.
    Generalize "transform.structured.generalize" {}
    /// Moves broadcasts out of loops.
    HoistBroadcasts "transform.structured.hoist_redundant_vector_broadcasts" {}
    /// Moves pairs of vector transfers out of loops.
    HoistTransfers "transform.structured.hoist_redundant_vector_transfers" {
        properties: [verify_non_zero_trip: UnitAttr[?]],
    }
    /// Moves a pad out of the loops around it.
    HoistPad "transform.structured.hoist_pad" {
        properties: [num_loops: I64Attr, transpose: I64Array = &[]],
        format: "$target `by` $num_loops `loops` (`,` `transpose` `by` $transpose^)? attr-dict `:` \
                 functional-type(operands, results)",
        verify: verify::hoisting,
    }
    /// Spells the insertion of a slice with a copy.
    SliceToCopy "transform.structured.insert_slice_to_copy" {}
    /// Reorders the loops of a `linalg.generic`.
    Interchange "transform.structured.interchange" {
        properties: [iterator_interchange: NonNegativeArray[?] = &[]],
        format: "$target (`iterator_interchange` `=` $iterator_interchange^)? attr-dict `:` functional-type(operands, \
                 results)",
        verify: verify::interchange,
    }
    /// Turns a `linalg.copy` into a `memref.copy`.
    CopyToMemref "transform.structured.linalg_copy_to_memref" {}
    /// Copies operands into buffers of their own.
    Promote "transform.structured.promote" {
        properties: [
            operands_to_promote: I64ArrayAttr = &[],
            use_full_tile_buffers: Bools = &[],
            use_full_tiles_by_default: UnitAttr[?],
            use_original_subview_size: UnitAttr[?],
            use_alloca: UnitAttr[?],
            memory_space: AnyAttr[?],
            mapping: DeviceMapping[?],
            alignment: I64Attr[?],
        ],
    }
    /// Replaces each payload op by the one in its block.
    Replace "transform.structured.replace" {
        regions: [replacement as "bodyRegion": One],
        traits: [ISOLATED_FROM_ABOVE, GRAPH_REGIONS, NO_TERMINATOR, SINGLE_BLOCK],
        format: "$target attr-dict-with-keyword regions `:` functional-type(operands, results)",
        verify: verify::replacement,
    }
    /// Makes a tensor op compute into a destination.
    WithDestination "transform.structured.rewrite_in_destination_passing_style" {}
    /// Tiles the loops of dynamic size by 1.
    Scalarize "transform.structured.scalarize" {}
    /// Turns a `linalg.generic` into the named op that it equals.
    Specialize "transform.structured.specialize" {}
    /// Moves the output channels of a convolution's filter last.
    TransposeConv "transform.structured.transpose_conv2d" {}
    /// Makes a matrix product read one input transposed.
    TransposeMatmul "transform.structured.transpose_matmul" {
        properties: [side as "inputToTranspose": Side = Side::Lhs],
        format: "$target (`<` $inputToTranspose^ `>`)? attr-dict `:` functional-type(operands, results)",
    }
    /// Vectorizes all that it can inside each payload op.
    VectorizeChildren "transform.structured.vectorize_children_and_apply_patterns" {
        properties: [
            fold_type_extensions_into_contract: UnitAttr[?],
            vectorize_padding: UnitAttr[?],
            vectorize_nd_extract: UnitAttr[?],
            flatten_1d_depthwise_conv: UnitAttr[?],
            disable_multi_reduction_to_contract_patterns: UnitAttr[?],
            disable_transfer_permutation_map_lowering_patterns: UnitAttr[?],
        ],
    }
    /// Computes a convolution by Winograd's method.
    Winograd "transform.structured.winograd_conv2d" { properties: [fmr: WinogradShape] }

    each { format: syntax::FUNCTIONAL, result_names: name_results_as_declared, effects_of: effects::consumes_first, }

    /// Gives each payload op a new buffer to compute into.
    ToAllocation "transform.structured.bufferize_to_allocation" {
        operands: [target: HANDLE],
        results: [allocated_buffer: ANY_VALUE, new_ops: ANY_OP],
        properties: [
            memory_space: AnyAttr[?],
            memcpy_op: StringAttr = Name::new(MATERIALIZE),
            alloc_op: StringAttr = Name::new("memref.alloc"),
            bufferize_destination_only: UnitAttr[?],
            emit_dealloc: UnitAttr[?],
        ],
        format: syntax::ON_TARGET,
        effects_of: effects::consumes_unless_kept,
        verify: verify::allocation,
    }
    /// Computes a series of ever smaller tile sizes that cover a loop.
    ContinuousSizes "transform.structured.continuous_tile_sizes" {
        operands: [target: HANDLE],
        results: [tile_sizes: SIZE, chunk_sizes: SIZE],
        properties: [dimension: NonNegative, target_size: NonNegative],
        format: "$target attr-dict `:` custom<SharedResult>(type($target), type($tile_sizes), type($chunk_sizes))",
        directives: [syntax::SHARED_RESULT],
        effects_of: effects::computes_sizes,
        verify: verify::same_results,
    }
    /// Computes two tile sizes that cover a loop between them.
    MultitileSizes "transform.structured.multitile_sizes" {
        operands: [target: HANDLE],
        results: [low_size: SIZE, high_size: SIZE, split_point: SIZE],
        properties: [dimension: I64Attr, target_size: I64Attr, divisor: I64Attr = 1],
        format: "$target attr-dict `:` custom<SharedResult>(type($target), type($low_size), type($high_size), \
                 type($split_point))",
        directives: [syntax::SHARED_RESULT],
        effects_of: effects::computes_sizes,
        verify: verify::same_results,
    }
    /// Computes a convolution as a matrix product.
    Img2Col "transform.structured.convert_conv2d_to_img2col" {
        operands: [target: HANDLE], results: [img2col_tensor: HANDLE, transformed: HANDLE],
    }
    /// Makes linalg ops compute into an unused input where they had an empty tensor.
    EliminateEmpty "transform.structured.eliminate_empty_tensors" {
        operands: [target: HANDLE], format: syntax::ON_TARGET, effects_of: effects::modifies,
    }
    /// Tiles each payload op, and fuses its producers into the loops.
    Fuse "transform.structured.fuse" {
        operands: [target: HANDLE, tile_sizes: SIZE[*], tile_interchange: SIZE[*]],
        results: [transformed: HANDLE, loops: HANDLE[*]],
        properties: [
            static_tile_sizes: I64Array[?] = &[], static_tile_interchange: I64Array[?] = &[],
            apply_cleanup: UnitAttr[?], use_forall: UnitAttr[?],
        ],
        traits: [OPERAND_SEGMENTS],
        format: "$target oilist(`tile_sizes` custom<DynamicIndexList>($tile_sizes, $static_tile_sizes) \
                 | `interchange` custom<DynamicIndexList>($tile_interchange, $static_tile_interchange)) \
                 attr-dict `:` functional-type(operands, results)",
        directives: [DYNAMIC_INDEX_LIST],
        verify: verify::fusion,
    }
    /// Moves a producer into the loop that uses it.
    FuseInto "transform.structured.fuse_into_containing_op" {
        operands: [producer: HANDLE, container: HANDLE],
        results: [fused_op: HANDLE, new_containing_op: HANDLE],
        format: "$producer `into` $container attr-dict `:` functional-type(operands, results)",
    }
    /// Spreads a copy over GPU threads.
    CopyToThreads "transform.structured.gpu.map_copy_to_threads" {
        operands: [target: HANDLE],
        results: [forall_op: HANDLE, tiled_op: HANDLE],
        properties: [total_num_threads: I64Attr, desired_bit_alignment: I64Attr],
        format: "$target `total_num_threads` `=` $total_num_threads `desired_bit_alignment` `=` $desired_bit_alignment \
                 attr-dict `:` functional-type(operands, results)",
    }
    /// Spells a pack with a pad, a reshape and a transpose.
    LowerPack "transform.structured.lower_pack" {
        operands: [target: PACK],
        results: [pad_op: PAD, expand_shape_op: EXPAND, transpose_op: TRANSPOSE],
        properties: [with_slice as "lowerPadLikeWithInsertSlice": BoolAttr = true],
    }
    /// Spells an unpack with a transpose, a reshape and a slice.
    LowerUnpack "transform.structured.lower_unpack" {
        operands: [target: UNPACK],
        results: [empty_op: EMPTY, transpose_op: TRANSPOSE, collapse_shape_op: COLLAPSE, extract_slice_op: EXTRACT],
        properties: [with_slice as "lowerUnpadLikeWithExtractSlice": BoolAttr = true],
    }
    /// Transposes the tiles of a packed operand.
    PackTranspose "transform.structured.pack_transpose" {
        operands: [target: HANDLE, compute: HANDLE],
        results: [packed_op: HANDLE, pack_op: HANDLE, un_pack_op: HANDLE],
        properties: [outer_perm: I64Array[?] = &[], inner_perm: I64Array[?] = &[]],
        format: "$target `with_compute_op` `(` $compute `)` (`outer_perm` `=` $outer_perm^)? (`inner_perm` `=` \
                 $inner_perm^)? attr-dict `:` functional-type(operands, results)",
        verify: verify::transposes,
        effects_of: effects::consumes_all,
    }
    /// Pads the operands of each payload op to static sizes.
    Pad "transform.structured.pad" {
        operands: [target: HANDLE, multiples: SIZE[*]],
        results: [padded: HANDLE, pad: HANDLE, copy: HANDLE],
        properties: [
            padding_values: ArrayAttr = &[],
            padding_dimensions: I64ArrayAttr = &[],
            static_pad_to_multiple_of: I64Array[?] = &[],
            nofold_flags: I64ArrayAttr = &[],
            transpose_paddings: IntLists = &[],
            copy_back_op: StringAttr = Name::new(MATERIALIZE),
            use_prescribed_tensor_shapes: UnitAttr[?],
        ],
        format: "$target (`pad_to_multiple_of` custom<DynamicIndexList>($multiples, $static_pad_to_multiple_of)^)? \
                 (`use_prescribed_tensor_shapes` $use_prescribed_tensor_shapes^)? attr-dict `:` \
                 functional-type(operands, results)",
        directives: [DYNAMIC_INDEX_LIST],
        verify: verify::padding,
    }
    /// Pads the loops of each payload op to given sizes.
    PadLoops "transform.structured.pad_tiling_interface" {
        operands: [target: HANDLE, sizes: SIZE[*]],
        results: [padded: HANDLE, pad: HANDLE],
        properties: [
            padding_values: ArrayAttr = &[], static_padding_sizes: I64Array[?] = &[], pad_to_multiple_of: UnitAttr[?],
        ],
        format: "$target `to` (`padding_sizes` custom<DynamicIndexList>($sizes, $static_padding_sizes)^)? \
                 (`pad_to_multiple_of` $pad_to_multiple_of^)? attr-dict `:` functional-type(operands, results)",
        directives: [DYNAMIC_INDEX_LIST],
    }
    /// Computes a reduction as partial reductions and one that combines them.
    SplitReduction "transform.structured.split_reduction" {
        operands: [target: HANDLE],
        results: [init_or_alloc_op: HANDLE, fill_op: HANDLE, split_linalg_op: HANDLE, combining_linalg_op: HANDLE],
        properties: [
            split_factor: I64Attr = 0, insert_split_dimension: I64Attr = 0,
            inner_parallel: UnitAttr[?], use_scaling_algorithm: UnitAttr[?], use_alloc: UnitAttr[?],
        ],
    }
    /// Tiles a reduction with an `scf.for` of partial reductions, and combines those.
    TileReduction "transform.structured.tile_reduction_using_for" {
        operands: [target: HANDLE],
        results: [fill_op: HANDLE[*], split_op: HANDLE, combining_op: HANDLE, for_op: HANDLE],
        properties: [reduction_dims: I64ArrayAttr = &[], tile_sizes: I64ArrayAttr = &[]],
        format: "$target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes attr-dict `:` \
                 functional-type(operands, results)",
    }
    /// Tiles a reduction with an `scf.forall` of partial reductions, and combines those.
    TileReductionForall "transform.structured.tile_reduction_using_forall" {
        operands: [target: HANDLE],
        results: [fill_op: HANDLE[*], split_op: HANDLE, combining_op: HANDLE, forall_op: HANDLE],
        properties: [
            reduction_dims: I64ArrayAttr = &[], num_threads: I64Array = &[], tile_sizes: I64Array = &[],
            mapping: DeviceMapping[?],
        ],
        format: "$target (`reduction_dims` `=` $reduction_dims^)? `by` (`num_threads` `=` $num_threads^)? \
                 (`tile_sizes` `=` $tile_sizes^)? (`mapping` `=` $mapping^)? attr-dict `:` \
                 functional-type(operands, results)",
    }
    /// Tiles each payload op with `scf.for` loops.
    TileUsingFor "transform.structured.tile_using_for" {
        operands: [target: HANDLE, sizes: SIZE[*]],
        results: [tiled_linalg_op: HANDLE, loops: HANDLE[*]],
        properties: [
            static_sizes: I64Array[?] = &[], interchange: I64Array[?] = &[], scalable_sizes: BoolArray[?] = &[],
        ],
        format: "$target `tile_sizes` custom<ScalableSizes>($sizes, $static_sizes, $scalable_sizes) \
                 (`interchange` `=` $interchange^)? attr-dict `:` functional-type(operands, results)",
        directives: [syntax::SCALABLE_SIZES],
        verify: verify::loop_count,
    }
    /// Tiles each payload op with an `scf.forall`.
    TileUsingForall "transform.structured.tile_using_forall" {
        operands: [target: HANDLE, threads: SIZE[*], sizes: SIZE[*], packed_threads: SIZE[?], packed_sizes: SIZE[?]],
        results: [tiled_op: HANDLE, forall_op: HANDLE],
        properties: [
            static_num_threads: I64Array[?] = &[], static_tile_sizes: I64Array[?] = &[], mapping: DeviceMapping[?],
        ],
        traits: [OPERAND_SEGMENTS],
        format: "$target oilist(`num_threads` custom<PackedSizes>($packed_threads, $threads, $static_num_threads) \
                 | `tile_sizes` custom<PackedSizes>($packed_sizes, $sizes, $static_tile_sizes)) \
                 (`(` `mapping` `=` $mapping^ `)`)? attr-dict `:` functional-type(operands, results)",
        directives: [syntax::PACKED_SIZES],
        verify: verify::forall_sizes,
    }

    each { effects_of: effects::consumes_first, }

    /// Builds the loops that pack a padded operand ahead of its use.
    PackingLoops "transform.structured.hoist_pad.build_packing_loop_nest" {
        operands: [target: HANDLE, outer: HANDLE],
        results: [packing_loop: HANDLE],
        properties: [transpose: I64Array = &[]],
        format: "$target `above` $outer (`,` `transpose` `by` $transpose^)? attr-dict `:` functional-type(operands, \
                 results)",
        effects_of: effects::modifies,
        verify: verify::hoisting,
    }
    /// Makes each payload op work on operands that are laid out in tiles.
    Pack "transform.structured.pack" {
        operands: [target: HANDLE, sizes: HANDLE[*]],
        results: [packed: HANDLE],
        properties: [static_packed_sizes: I64Array = &[]],
        format: "$target `packed_sizes` `=` custom<DynamicIndexList>($sizes, $static_packed_sizes) attr-dict \
                 `:` functional-type(operands, results)",
        directives: [DYNAMIC_INDEX_LIST],
    }
    /// Finds the loops of a matrix product in each payload op, and packs those.
    PackGreedily "transform.structured.pack_greedily" {
        operands: [target: HANDLE, sizes: HANDLE[*]],
        results: [packed: HANDLE],
        properties: [
            static_sizes as "static_matmul_packed_sizes": Triple = &[],
            multiples as "matmul_padded_sizes_next_multiple_of": TripleOrEmpty = &[],
            order as "matmul_inner_dims_order": Triple = &[],
        ],
        format: "$target oilist(`matmul_packed_sizes` `=` \
                 custom<DynamicIndexList>($sizes, $static_matmul_packed_sizes) \
                 (`matmul_padded_sizes_next_multiple_of` `=` $matmul_padded_sizes_next_multiple_of^)? \
                 `matmul_inner_dims_order` `=` $matmul_inner_dims_order) attr-dict `:` \
                 functional-type(operands, results)",
        directives: [DYNAMIC_INDEX_LIST],
        verify: verify::greedy_packing,
    }
    /// Asks that each payload tensor get a buffer of its own, in some memory space.
    PromoteTensor "transform.structured.promote_tensor" {
        operands: [tensor: VALUE_HANDLE],
        results: [promoted: VALUE_HANDLE],
        properties: [memory_space: AnyAttr[?]],
        traits: [SAME_OPERANDS_AND_RESULT_TYPE],
        format: "(`to` $memory_space^)? $tensor attr-dict `:` type($tensor)",
        effects_of: effects::modifies,
    }
    /// Cuts one loop of each payload op in two.
    Split "transform.structured.split" {
        operands: [target: HANDLE, dynamic_chunk_sizes: SIZE[?]],
        results: [parts: HANDLE],
        properties: [dimension: I64Attr, static_chunk_sizes: I64Attr, multiway: UnitAttr[?]],
        parse: parse_split,
        print: print_split,
        verify: verify::split,
    }
    /// Turns each payload op into vector ops.
    Vectorize "transform.structured.vectorize" {
        operands: [target: HANDLE, sizes: SIZE[*]],
        properties: [
            static_vector_sizes: I64Array[?] = &[],
            vectorize_nd_extract: UnitAttr[?],
            assume_dynamic_dims_match_vec_sizes: UnitAttr[?],
            create_named_contraction: UnitAttr[?],
            scalable_sizes: BoolArray[?] = &[],
        ],
        format: "$target oilist(`vector_sizes` custom<ScalableSizes>($sizes, $static_vector_sizes, $scalable_sizes)) \
                 attr-dict `:` type($target) (`,` type($sizes)^)?",
        directives: [syntax::SCALABLE_SIZES],
        verify: verify::vector_sizes,
    }
}

fn parse_split(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let mut operands = Operands::from_slice(&[parser.operand()?]);
    parser.expect("after")?;
    operands.extend(parser.take_operand()?);
    state.set("static_chunk_sizes", I64Attr::write(if operands.len() > 1 { DYNAMIC } else { parser.integer()? }));
    parser.attr_dict(state)?;
    parser.expect(":")?;
    let start = parser.position();
    let types = parser.types()?;
    state.operands = parser.resolve_each(&operands, &types, start)?;
    state.result_types.push(types[0]);
    Ok(())
}

fn print_split(printer: &mut dyn OpPrinter, op: Split<'_>) {
    printer.text(" ");
    printer.value(op.target());
    printer.text(" after ");
    match op.dynamic_chunk_sizes() {
        Some(sizes) => printer.value(sizes),
        None => write!(printer, "{}", op.static_chunk_sizes()),
    }
    printer.text(" ");
    printer.attr_dict(op.op, &["static_chunk_sizes"]);
    printer.text(" : ");
    printer.types(&op.operands().types());
}
