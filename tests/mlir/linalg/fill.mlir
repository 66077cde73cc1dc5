// RUN: --canonicalize --mlir-print-local-scope
func.func @element(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %i: index) -> f32 {
  %f = linalg.fill ins(%x : f32) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %0 = tensor.extract %f[%i, %i] : tensor<4x4xf32>
  return %0 : f32
}

func.func @rearranged(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %r: tensor<4x4xf32>) -> tensor<16xf32> {
  %f = linalg.fill ins(%x : f32) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %0 = linalg.transpose ins(%f : tensor<4x4xf32>) outs(%r : tensor<4x4xf32>) permutation = [1, 0]
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<4x4xf32> into tensor<16xf32>
  return %1 : tensor<16xf32>
}

func.func @overwritten(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %r: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %f = linalg.fill ins(%x : f32) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %0 = linalg.copy ins(%r : tensor<4x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

func.func @concatenated(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32) -> tensor<8x4xf32> {
  %f = linalg.fill ins(%x : f32) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %0 = tensor.concat dim(0) %f, %f : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}

func.func @padded_alike(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32) -> tensor<5x5xf32> {
  %f = linalg.fill ins(%x : f32) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %p = tensor.pad %f low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32> to tensor<5x5xf32>
  return %p : tensor<5x5xf32>
}

func.func @padded_otherwise(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %y: f32) -> tensor<5x5xf32> {
  %f = linalg.fill ins(%x : f32) outs(%q : tensor<4x4xf32>) -> tensor<4x4xf32>
  %p = tensor.pad %f low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %y : f32
  } : tensor<4x4xf32> to tensor<5x5xf32>
  return %p : tensor<5x5xf32>
}

func.func @padding_already_there(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32, %big: tensor<9x9xf32>) -> tensor<9x9xf32> {
  %f = linalg.fill ins(%x : f32) outs(%big : tensor<9x9xf32>) -> tensor<9x9xf32>
  %p = tensor.pad %q low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32> to tensor<5x5xf32>
  %0 = tensor.insert_slice %p into %f[2, 2] [5, 5] [1, 1] : tensor<5x5xf32> into tensor<9x9xf32>
  return %0 : tensor<9x9xf32>
}
