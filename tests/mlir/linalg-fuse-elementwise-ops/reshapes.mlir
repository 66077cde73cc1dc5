// RUN: --linalg-fuse-elementwise-ops --mlir-print-local-scope
func.func @collapse_before(%a: tensor<4x2x3xf32>, %b: tensor<4x6xf32>) -> (tensor<4x6xf32>) {
  %0 = tensor.collapse_shape %a [[0], [1, 2]] : tensor<4x2x3xf32> into tensor<4x6xf32>
  %1 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%0 : tensor<4x6xf32>) outs(%b : tensor<4x6xf32>) {
  ^bb0(%x: f32, %y: f32):
    %n = linalg.index 1 : index
    %k = arith.index_cast %n : index to i32
    %f = arith.sitofp %k : i32 to f32
    %s = arith.addf %x, %f : f32
    linalg.yield %s : f32
  } -> (tensor<4x6xf32>)
  return %1 : tensor<4x6xf32>
}

func.func @expand_after(%a: tensor<6x4xf32>, %b: tensor<4x6xf32>) -> (tensor<4x2x3xf32>) {
  %0 = linalg.transpose ins(%a : tensor<6x4xf32>) outs(%b : tensor<4x6xf32>) permutation = [1, 0]
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [4, 2, 3] : tensor<4x6xf32> into tensor<4x2x3xf32>
  return %1 : tensor<4x2x3xf32>
}

func.func @pad(%a: tensor<4x2x3xf32>, %v: f32) -> (tensor<7x6xf32>) {
  %0 = tensor.collapse_shape %a [[0], [1, 2]] : tensor<4x2x3xf32> into tensor<4x6xf32>
  %1 = tensor.pad %0 low[1, 0] high[2, 0] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %v : f32
  } : tensor<4x6xf32> to tensor<7x6xf32>
  return %1 : tensor<7x6xf32>
}

func.func @independent(%a: tensor<4x2x3xf32>) -> (tensor<2x2x6xf32>) {
  %0 = tensor.collapse_shape %a [[0], [1, 2]] : tensor<4x2x3xf32> into tensor<4x6xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [2, 2, 6] : tensor<4x6xf32> into tensor<2x2x6xf32>
  return %1 : tensor<2x2x6xf32>
}

