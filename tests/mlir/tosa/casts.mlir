// RUN: --split-input-file --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
func.func @f32_to_i32(%a: tensor<2xf32>) -> tensor<2xi32> {
  %r0 = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @f32_to_i8(%a: tensor<2xf32>) -> tensor<2xi8> {
  %r0 = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @f16_to_i32(%a: tensor<2xf16>) -> tensor<2xi32> {
  %r0 = tosa.cast %a : (tensor<2xf16>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @f16_to_i8(%a: tensor<2xf16>) -> tensor<2xi8> {
  %r0 = tosa.cast %a : (tensor<2xf16>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @f16_to_i16(%a: tensor<2xf16>) -> tensor<2xi16> {
  %r0 = tosa.cast %a : (tensor<2xf16>) -> tensor<2xi16>
  return %r0 : tensor<2xi16>
}
// -----
func.func @f32_to_i1(%a: tensor<2xf32>) -> tensor<2xi1> {
  %r0 = tosa.cast %a : (tensor<2xf32>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @f32_to_f16(%a: tensor<2xf32>) -> tensor<2xf16> {
  %r0 = tosa.cast %a : (tensor<2xf32>) -> tensor<2xf16>
  return %r0 : tensor<2xf16>
}
// -----
func.func @f16_to_f32(%a: tensor<2xf16>) -> tensor<2xf32> {
  %r0 = tosa.cast %a : (tensor<2xf16>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @i1_to_f32(%a: tensor<2xi1>) -> tensor<2xf32> {
  %r0 = tosa.cast %a : (tensor<2xi1>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @i1_to_i8(%a: tensor<2xi1>) -> tensor<2xi8> {
  %r0 = tosa.cast %a : (tensor<2xi1>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @i8_to_i1(%a: tensor<2xi8>) -> tensor<2xi1> {
  %r0 = tosa.cast %a : (tensor<2xi8>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @i8_to_i32(%a: tensor<2xi8>) -> tensor<2xi32> {
  %r0 = tosa.cast %a : (tensor<2xi8>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @i32_to_i8(%a: tensor<2xi32>) -> tensor<2xi8> {
  %r0 = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @i32_to_f32(%a: tensor<2xi32>) -> tensor<2xf32> {
  %r0 = tosa.cast %a : (tensor<2xi32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @ui8_to_f32(%a: tensor<2xui8>) -> tensor<2xf32> {
  %r0 = tosa.cast %a : (tensor<2xui8>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @f64_to_i32(%a: tensor<2xf64>) -> tensor<2xi32> {
  %r0 = tosa.cast %a : (tensor<2xf64>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @bf16_to_i32(%a: tensor<2xbf16>) -> tensor<2xi32> {
  %r0 = tosa.cast %a : (tensor<2xbf16>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @f16_to_i64(%a: tensor<2xf16>) -> tensor<2xi64> {
  %r0 = tosa.cast %a : (tensor<2xf16>) -> tensor<2xi64>
  return %r0 : tensor<2xi64>
}
