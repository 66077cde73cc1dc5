// RUN: --transform-interpreter --split-input-file

func.func @elementwise(%a: vector<1x1x4xf32>) -> vector<1x1x4xf32> {
  %r = arith.addf %a, %a : vector<1x1x4xf32>
  return %r : vector<1x1x4xf32>
}

func.func @slices(%a: vector<1x4x4xf32>, %b: vector<1x8x8xf32>) -> vector<1x8x8xf32> {
  %s = vector.extract_strided_slice %a {offsets = [0, 1], sizes = [1, 2], strides = [1, 1]} : vector<1x4x4xf32> to vector<1x2x4xf32>
  %r = vector.insert_strided_slice %s, %b {offsets = [0, 3, 2], strides = [1, 1, 1]} : vector<1x2x4xf32> into vector<1x8x8xf32>
  return %r : vector<1x8x8xf32>
}

func.func @insert(%a: vector<1x4xf32>, %b: vector<1x2x1x4xf32>) -> vector<1x2x1x4xf32> {
  %r = vector.insert %a, %b[0, 1] : vector<1x4xf32> into vector<1x2x1x4xf32>
  return %r : vector<1x2x1x4xf32>
}

func.func @mask() -> vector<1x4x4xi1> {
  %r = vector.constant_mask [1, 2, 3] : vector<1x4x4xi1>
  return %r : vector<1x4x4xi1>
}

func.func @transfers(%m: memref<4x8xf32>, %i: index, %x: f32, %on: vector<1x4xi1>) {
  %v = vector.transfer_read %m[%i, %i], %x, %on {in_bounds = [true, true]} : memref<4x8xf32>, vector<1x4xf32>
  vector.transfer_write %v, %m[%i, %i] {in_bounds = [true, true]} : vector<1x4xf32>, memref<4x8xf32>
  return
}

func.func @contraction(%a: vector<4x1xf32>, %b: vector<4x3xf32>, %c: vector<1x3xf32>) -> vector<1x3xf32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<4x1xf32>, vector<4x3xf32> into vector<1x3xf32>
  return %r : vector<1x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @elementwise(%a: vector<4x1x2xf32>, %b: vector<4x1x2xf32>) -> vector<2x4x1xf32> {
  %s = arith.addf %a, %b : vector<4x1x2xf32>
  %r = vector.transpose %s, [2, 0, 1] : vector<4x1x2xf32> to vector<2x4x1xf32>
  return %r : vector<2x4x1xf32>
}

func.func @carried(%a: vector<4x1xf32>, %n: index) -> vector<4x1xf32> {
  %m = arith.muli %n, %n : index
  %r = scf.for %i = %n to %m step %n iter_args(%x = %a) -> vector<4x1xf32> {
    %y = math.sqrt %x : vector<4x1xf32>
    scf.yield %y : vector<4x1xf32>
  }
  return %r : vector<4x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<1x3x1x2xf32, strided<[12, 4, 2, 1], offset: ?>>, %t: memref<3x1x2xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0, %c0, %c0, %c0], %x {in_bounds = [true, true, true]} : memref<1x3x1x2xf32, strided<[12, 4, 2, 1], offset: ?>>, vector<3x1x2xf32>
  vector.transfer_write %v, %t[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<3x1x2xf32>, memref<3x1x2xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%m: memref<?x8x1xf32>, %i: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%i, %i, %c0], %x : memref<?x8x1xf32>, vector<4x1xf32>
  vector.transfer_write %v, %m[%c0, %i, %c0] : vector<4x1xf32>, memref<?x8x1xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield
  }
}
