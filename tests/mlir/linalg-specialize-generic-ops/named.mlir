// RUN: --linalg-specialize-generic-ops --mlir-print-local-scope
func.func @copy(%a: tensor<2x3xf32>, %o: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x3xf32>) outs(%o : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> (tensor<2x3xf32>)
  return %0 : tensor<2x3xf32>
}

func.func @fill(%a: f32, %o: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : f32) outs(%o : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> (tensor<2x3xf32>)
  return %0 : tensor<2x3xf32>
}

func.func @broadcast(%a: tensor<3xf32>, %o: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<3xf32>) outs(%o : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> (tensor<2x3xf32>)
  return %0 : tensor<2x3xf32>
}

func.func @transpose(%a: tensor<3x4x2xf32>, %o: tensor<4x2x3xf32>) -> (tensor<4x2x3xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i, j)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%a : tensor<3x4x2xf32>) outs(%o : tensor<4x2x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> (tensor<4x2x3xf32>)
  return %0 : tensor<4x2x3xf32>
}

func.func @swapped(%a: tensor<6xf32>, %b: tensor<6xf32>, %o: tensor<6xf32>) -> (tensor<6xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<6xf32>, tensor<6xf32>) outs(%o : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %s = arith.subf %y, %x : f32
    linalg.yield %s : f32
  } -> (tensor<6xf32>)
  return %0 : tensor<6xf32>
}

func.func @matmul(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %o: tensor<2x2xf32>) -> (tensor<2x2xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(k, i, j) -> (i, k)>, affine_map<(k, i, j) -> (k, j)>, affine_map<(k, i, j) -> (i, j)>], iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%a, %b : tensor<2x3xf32>, tensor<3x2xf32>) outs(%o : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %z, %p : f32
    linalg.yield %s : f32
  } -> (tensor<2x2xf32>)
  return %0 : tensor<2x2xf32>
}

func.func @convolution(%a: tensor<1x7x2xf32>, %b: tensor<3x2x4xf32>, %o: tensor<1x3x4xf32>) -> (tensor<1x3x4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(n, w, f, k, c) -> (n, w * 2 + k, c)>, affine_map<(n, w, f, k, c) -> (k, c, f)>, affine_map<(n, w, f, k, c) -> (n, w, f)>], iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]}
      ins(%a, %b : tensor<1x7x2xf32>, tensor<3x2x4xf32>) outs(%o : tensor<1x3x4xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %z, %p : f32
    linalg.yield %s : f32
  } -> (tensor<1x3x4xf32>)
  return %0 : tensor<1x3x4xf32>
}

func.func @rearranged_inputs(%a: tensor<3x2xf32>, %b: tensor<3xf32>, %o: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<3x2xf32>, tensor<3xf32>) outs(%o : tensor<2x3xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %s : f32
  } -> (tensor<2x3xf32>)
  return %0 : tensor<2x3xf32>
}

