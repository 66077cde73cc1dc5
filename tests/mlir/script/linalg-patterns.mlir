// RUN: --transform-interpreter --split-input-file
func.func @pad(%t: tensor<13x8xf32>, %d: tensor<4x8x4xf32>, %x: f32) -> tensor<4x8x4xf32> {
  %p = tensor.pad %t low[0, 0] high[3, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<13x8xf32> to tensor<16x8xf32>
  %r = linalg.pack %p inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<16x8xf32> -> tensor<4x8x4xf32>
  return %r : tensor<4x8x4xf32>
}
func.func @slice(%t: tensor<4x8x4xf32>, %d: tensor<16x8xf32>) -> (tensor<14x8xf32>, tensor<9x8xf32>) {
  %u = linalg.unpack %t inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<4x8x4xf32> -> tensor<16x8xf32>
  %most = tensor.extract_slice %u[0, 0] [14, 8] [1, 1] : tensor<16x8xf32> to tensor<14x8xf32>
  %less = tensor.extract_slice %u[0, 0] [9, 8] [1, 1] : tensor<16x8xf32> to tensor<9x8xf32>
  return %most, %less : tensor<14x8xf32>, tensor<9x8xf32>
}
func.func @before_pack(%t: tensor<5x6x8xf32>, %e: tensor<6x8x5xf32>, %d: tensor<2x5x3x2x4xf32>) -> tensor<2x5x3x2x4xf32> {
  %x = linalg.transpose ins(%t : tensor<5x6x8xf32>) outs(%e : tensor<6x8x5xf32>) permutation = [1, 2, 0]
  %r = linalg.pack %x outer_dims_perm = [1, 2, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %d : tensor<6x8x5xf32> -> tensor<2x5x3x2x4xf32>
  return %r : tensor<2x5x3x2x4xf32>
}
func.func @after_pack(%t: tensor<6x8x5xf32>, %d: tensor<2x5x3x2x4xf32>, %e: tensor<5x3x2x4x2xf32>) -> tensor<5x3x2x4x2xf32> {
  %r = linalg.pack %t outer_dims_perm = [1, 2, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %d : tensor<6x8x5xf32> -> tensor<2x5x3x2x4xf32>
  %x = linalg.transpose ins(%r : tensor<2x5x3x2x4xf32>) outs(%e : tensor<5x3x2x4x2xf32>) permutation = [1, 2, 0, 4, 3]
  return %x : tensor<5x3x2x4x2xf32>
}
func.func @before_unpack(%t: tensor<5x3x2x4x2xf32>, %e: tensor<2x5x3x2x4xf32>, %d: tensor<6x8x5xf32>) -> tensor<6x8x5xf32> {
  %x = linalg.transpose ins(%t : tensor<5x3x2x4x2xf32>) outs(%e : tensor<2x5x3x2x4xf32>) permutation = [2, 0, 1, 4, 3]
  %r = linalg.unpack %x outer_dims_perm = [1, 2, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %d : tensor<2x5x3x2x4xf32> -> tensor<6x8x5xf32>
  return %r : tensor<6x8x5xf32>
}
func.func @after_unpack(%t: tensor<2x5x3x2x4xf32>, %d: tensor<6x8x5xf32>, %e: tensor<8x5x6xf32>) -> tensor<8x5x6xf32> {
  %r = linalg.unpack %t outer_dims_perm = [1, 2, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %d : tensor<2x5x3x2x4xf32> -> tensor<6x8x5xf32>
  %x = linalg.transpose ins(%r : tensor<6x8x5xf32>) outs(%e : tensor<8x5x6xf32>) permutation = [1, 2, 0]
  return %x : tensor<8x5x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @bias(%a: tensor<2x3xi32>, %b: tensor<3xi32>, %bias: tensor<2xi32>) -> tensor<2xi32> {
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %p = linalg.matvec ins(%a, %b : tensor<2x3xi32>, tensor<3xi32>) outs(%zeros : tensor<2xi32>) -> tensor<2xi32>
  %s = linalg.add ins(%bias, %p : tensor<2xi32>, tensor<2xi32>) outs(%zeros : tensor<2xi32>) -> tensor<2xi32>
  return %s : tensor<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.linalg.fold_add_into_dest
    } : !transform.any_op
    transform.yield
  }
}

// -----

#same = affine_map<(i) -> (i)>
func.func @reuse(%x: f32, %out: tensor<6xf32>) -> tensor<6xf32> {
  %e = tensor.empty() : tensor<6xf32>
  %full = linalg.fill ins(%x : f32) outs(%e : tensor<6xf32>) -> tensor<6xf32>
  %r = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]} ins(%full : tensor<6xf32>) outs(%out : tensor<6xf32>) {
  ^bb0(%in: f32, %unused: f32):
    %n = arith.negf %in : f32
    linalg.yield %n : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.eliminate_empty_tensors %f : !transform.any_op
    transform.yield
  }
}
