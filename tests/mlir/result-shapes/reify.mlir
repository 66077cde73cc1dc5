// RUN: --reify-result-shapes --mlir-print-local-scope
func.func @up_to_eight(%a: tensor<?xf32>, %v: f32) -> (tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %rest = affine.apply affine_map<()[n] -> (8 - n)>()[%n]
  %0 = tensor.pad %a low[0] high[%rest] {
  ^bb0(%p0: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

