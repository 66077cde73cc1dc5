// RUN: --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
// DIFFERS: tosa-unsigned
// 100 stays 100.
func.func @clamp(%x: tensor<4xui8>) -> tensor<4xui8> {
  %0 = tosa.clamp %x {min_val = 10 : ui8, max_val = 200 : ui8} : (tensor<4xui8>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}
