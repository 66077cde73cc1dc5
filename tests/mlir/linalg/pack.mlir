// RUN: --canonicalize --mlir-print-local-scope
func.func @round_trip(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %p: tensor<2x2x2x2xf32>) -> tensor<4x4xf32> {
  %0 = linalg.pack %q padding_value(%x : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %q : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

func.func @other_order(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %p: tensor<2x2x2x2xf32>) -> tensor<4x4xf32> {
  %0 = linalg.pack %q outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %q : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

func.func @splat(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %p: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %s = arith.constant dense<1.5> : tensor<4x4xf32>
  %0 = linalg.pack %s inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  return %0 : tensor<2x2x2x2xf32>
}

func.func @slice_drops_padding(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %p: tensor<2x2x2x2xf32>) -> tensor<4x3xf32> {
  %0 = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %q : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  %1 = tensor.extract_slice %0[0, 0] [4, 3] [1, 1] : tensor<4x4xf32> to tensor<4x3xf32>
  return %1 : tensor<4x3xf32>
}

func.func @slice_drops_a_tile(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %p: tensor<2x2x2x2xf32>) -> tensor<4x2xf32> {
  %0 = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %q : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  %1 = tensor.extract_slice %0[0, 0] [4, 2] [1, 1] : tensor<4x4xf32> to tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

func.func @untiled_size(%q: tensor<4x4xf32>, %p: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
  %0 = linalg.pack %q inner_dims_pos = [1] inner_tiles = [2] into %p : tensor<4x4xf32> -> tensor<?x2x2xf32>
  return %0 : tensor<?x2x2xf32>
}
