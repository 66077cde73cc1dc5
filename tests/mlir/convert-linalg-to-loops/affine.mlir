// RUN: --convert-linalg-to-affine-loops --mlir-print-local-scope
func.func @matmul(%a: memref<?x3xf32>, %b: memref<3x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x3xf32>, memref<3x?xf32>) outs(%c : memref<?x?xf32>)
  return
}

func.func @convolution(%a: memref<6xf32>, %b: memref<3xf32>, %c: memref<4xf32>) {
  linalg.conv_1d ins(%a, %b : memref<6xf32>, memref<3xf32>) outs(%c : memref<4xf32>)
  return
}

func.func @tensors_stay(%q: tensor<4x4xf32>, %v: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %0 = linalg.exp ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @counter(%m: memref<4xindex>) {
  linalg.map outs(%m : memref<4xindex>) (%out: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}
