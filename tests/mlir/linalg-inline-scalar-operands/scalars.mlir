// RUN: --linalg-inline-scalar-operands --mlir-print-local-scope
func.func @one_element(%a: tensor<2x3xf32>, %b: f32, %o: tensor<6xf32>) -> (tensor<6xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (1, 2)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<2x3xf32>, f32) outs(%o : tensor<6xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %s : f32
  } -> (tensor<6xf32>)
  return %0 : tensor<6xf32>
}

