// RUN: --tosa-to-tensor --verify-diagnostics
// DIFFERS: mlir-opt lets the number of elements wrap, and makes an expansion that does not verify
func.func @f(%a: tensor<4294967296x4294967296x4xf32>) -> tensor<4294967296x4x4294967296x4294967296xf32> {
  %shape = tosa.const_shape {values = dense<[4294967296, 4, 4294967296, 4294967296]> : tensor<4xindex>} : () -> !tosa.shape<4>
  // expected-error @+1 {{failed to legalize operation 'tosa.reshape'}}
  %b = tosa.reshape %a, %shape : (tensor<4294967296x4294967296x4xf32>, !tosa.shape<4>) -> tensor<4294967296x4x4294967296x4294967296xf32>
  return %b : tensor<4294967296x4x4294967296x4294967296xf32>
}
