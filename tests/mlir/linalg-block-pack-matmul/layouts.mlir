// RUN: --linalg-block-pack-matmul="block-factors=2,3,4 lhs-transpose-inner-blocks=true rhs-transpose-outer-blocks=false mnk-order=2,0,1"
func.func @f0(%a: tensor<7x?xf32>, %b: tensor<?x6xf32>, %c: tensor<7x6xf32>) -> tensor<7x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<7x?xf32>, tensor<?x6xf32>) outs(%c : tensor<7x6xf32>) -> tensor<7x6xf32>
  return %0 : tensor<7x6xf32>
}
func.func @f1(%a: tensor<2x4x8xf32>, %b: tensor<2x8x6xf32>, %c: tensor<2x4x6xf32>) -> tensor<2x4x6xf32> {
  %0 = linalg.batch_matmul ins(%a, %b : tensor<2x4x8xf32>, tensor<2x8x6xf32>) outs(%c : tensor<2x4x6xf32>) -> tensor<2x4x6xf32>
  return %0 : tensor<2x4x6xf32>
}
