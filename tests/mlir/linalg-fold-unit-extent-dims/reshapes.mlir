// RUN: --linalg-fold-unit-extent-dims --mlir-print-local-scope
func.func @dynamic(%a: tensor<1x?x1xf32>, %b: tensor<1x?x1xf32>) -> (tensor<1x?x1xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<1x?x1xf32>) outs(%b : tensor<1x?x1xf32>) {
  ^bb0(%x: f32, %y: f32):
    %n = linalg.index 1 : index
    %k = arith.index_cast %n : index to i32
    %f = arith.sitofp %k : i32 to f32
    %s = arith.addf %x, %f : f32
    linalg.yield %s : f32
  } -> (tensor<1x?x1xf32>)
  return %0 : tensor<1x?x1xf32>
}

func.func @unit_reduction(%a: tensor<4x1xf32>, %b: tensor<4xf32>) -> (tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x1xf32>) outs(%b : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %s : f32
  } -> (tensor<4xf32>)
  return %0 : tensor<4xf32>
}

func.func @buffers(%a: memref<1x4xf32>, %b: memref<1x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (0, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<1x4xf32>) outs(%b : memref<1x4xf32>) {
  ^bb0(%x: f32, %y: f32):
    %s = arith.negf %x : f32
    linalg.yield %s : f32
  }
  return
}

func.func @pad(%a: tensor<1x4xf32>, %v: f32) -> (tensor<1x6xf32>) {
  %0 = tensor.pad %a low[0, 1] high[0, 1] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %v : f32
  } : tensor<1x4xf32> to tensor<1x6xf32>
  return %0 : tensor<1x6xf32>
}

func.func @slices(%a: tensor<4x6xf32>) -> (tensor<4x6xf32>) {
  %0 = tensor.extract_slice %a[1, 0] [1, 3] [1, 1] : tensor<4x6xf32> to tensor<1x3xf32>
  %1 = tensor.insert_slice %0 into %a[2, 2] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<4x6xf32>
  return %1 : tensor<4x6xf32>
}

