// RUN: --split-input-file --pass-pipeline='builtin.module(func.func(tosa-to-linalg-named))'
func.func @conv2d(%a: tensor<?x?x6x3xf32>, %b: tensor<4x3x3x3xf32>, %c: tensor<4xf32>) -> tensor<?x?x6x4xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.conv2d %a, %b, %c, %k0, %k1 {acc_type = f32, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<?x?x6x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x6x4xf32>
  return %r0 : tensor<?x?x6x4xf32>
}
// -----
func.func @wider_sum(%a: tensor<1x6x6x3xf16>, %b: tensor<4x3x3x3xf16>, %c: tensor<1xf16>) -> tensor<1x4x4x4xf16> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %r0 = tosa.conv2d %a, %b, %c, %k0, %k1 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x3xf16>, tensor<4x3x3x3xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4x4x4xf16>
  return %r0 : tensor<1x4x4x4xf16>
}
// -----
func.func @quantized(%a: tensor<1x6x6x3xi8>, %b: tensor<4x3x3x3xi8>, %c: tensor<4xi32>) -> tensor<1x6x6x4xi32> {
  %k0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.conv2d %a, %b, %c, %k0, %k1 {acc_type = i32, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x3xi8>, tensor<4x3x3x3xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x6x6x4xi32>
  return %r0 : tensor<1x6x6x4xi32>
}
// -----
func.func @conv3d(%a: tensor<1x4x4x4x2xf32>, %b: tensor<3x1x1x1x2xf32>, %c: tensor<3xf32>) -> tensor<1x4x4x4x3xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.conv3d %a, %b, %c, %k0, %k1 {acc_type = f32, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>} : (tensor<1x4x4x4x2xf32>, tensor<3x1x1x1x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4x3xf32>
  return %r0 : tensor<1x4x4x4x3xf32>
}
// -----
func.func @depthwise_conv2d(%a: tensor<1x6x6x2xi8>, %b: tensor<3x3x2x2xi8>, %c: tensor<4xi32>) -> tensor<1x6x6x4xi32> {
  %k0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.depthwise_conv2d %a, %b, %c, %k0, %k1 {acc_type = i32, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xi8>, tensor<3x3x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x6x6x4xi32>
  return %r0 : tensor<1x6x6x4xi32>
}
// -----
func.func @depthwise_float(%a: tensor<?x?x6x2xf32>, %b: tensor<3x3x2x2xf32>, %c: tensor<4xf32>) -> tensor<?x?x4x4xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.depthwise_conv2d %a, %b, %c, %k0, %k1 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<?x?x6x2xf32>, tensor<3x3x2x2xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x4x4xf32>
  return %r0 : tensor<?x?x4x4xf32>
}
// -----
func.func @depthwise_wider(%a: tensor<1x6x6x2xf16>, %b: tensor<3x3x2x1xf16>, %c: tensor<2xf16>) -> tensor<1x4x4x2xf16> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %r0 = tosa.depthwise_conv2d %a, %b, %c, %k0, %k1 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xf16>, tensor<3x3x2x1xf16>, tensor<2xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4x4x2xf16>
  return %r0 : tensor<1x4x4x2xf16>
}
// -----
func.func @max_pool2d(%a: tensor<?x?x6x3xi8>) -> tensor<?x?x4x3xi8> {
  %r0 = tosa.max_pool2d %a {kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x?x6x3xi8>) -> tensor<?x?x4x3xi8>
  return %r0 : tensor<?x?x4x3xi8>
}
// -----
func.func @unsigned_pool(%a: tensor<1x6x6x3xui8>) -> tensor<1x4x4x3xui8> {
  %r0 = tosa.max_pool2d %a {kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x3xui8>) -> tensor<1x4x4x3xui8>
  return %r0 : tensor<1x4x4x3xui8>
}
// -----
func.func @avg_pool2d(%a: tensor<?x6x6x3xf32>) -> tensor<?x6x4x3xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.avg_pool2d %a, %k0, %k1 {acc_type = f32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x6x6x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x6x4x3xf32>
  return %r0 : tensor<?x6x4x3xf32>
}
// -----
func.func @average_int(%a: tensor<1x6x6x3xi8>) -> tensor<1x4x4x3xi8> {
  %k0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.avg_pool2d %a, %k0, %k1 {acc_type = i32, kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x3xi8>
  return %r0 : tensor<1x4x4x3xi8>
}
// -----
func.func @average_half(%a: tensor<1x6x6x3xf16>) -> tensor<1x4x4x3xf16> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %r0 = tosa.avg_pool2d %a, %k0, %k1 {acc_type = f32, kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x3xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4x4x3xf16>
  return %r0 : tensor<1x4x4x3xf16>
}
// -----
func.func @matmul(%a: tensor<?x2x3xf32>, %b: tensor<?x3x?xf32>) -> tensor<?x2x?xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.matmul %a, %b, %k0, %k1 : (tensor<?x2x3xf32>, tensor<?x3x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x2x?xf32>
  return %r0 : tensor<?x2x?xf32>
}
// -----
func.func @quantized_matmul(%a: tensor<1x2x3xi8>, %b: tensor<1x3x2xi8>) -> tensor<1x2x2xi32> {
  %k0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.matmul %a, %b, %k0, %k1 : (tensor<1x2x3xi8>, tensor<1x3x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return %r0 : tensor<1x2x2xi32>
}
// -----
func.func @transpose(%a: tensor<?x2x3xf32>) -> tensor<3x?x2xf32> {
  %r0 = tosa.transpose %a {perms = array<i32: 2, 0, 1>} : (tensor<?x2x3xf32>) -> tensor<3x?x2xf32>
  return %r0 : tensor<3x?x2xf32>
}
