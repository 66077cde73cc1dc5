// RUN: --split-input-file --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
func.func @reduce_sum(%a: tensor<2x3xf32>) -> tensor<1x3xf32> {
  %r0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<1x3xf32>
  return %r0 : tensor<1x3xf32>
}
// -----
func.func @sum_bf16(%a: tensor<?x3xbf16>) -> tensor<?x1xbf16> {
  %r0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<?x3xbf16>) -> tensor<?x1xbf16>
  return %r0 : tensor<?x1xbf16>
}
// -----
func.func @reduce_product(%a: tensor<3xi32>) -> tensor<1xi32> {
  %r0 = tosa.reduce_product %a {axis = 0 : i32} : (tensor<3xi32>) -> tensor<1xi32>
  return %r0 : tensor<1xi32>
}
// -----
func.func @reduce_max(%a: tensor<2x?x3xi32>) -> tensor<2x?x1xi32> {
  %r0 = tosa.reduce_max %a {axis = 2 : i32} : (tensor<2x?x3xi32>) -> tensor<2x?x1xi32>
  return %r0 : tensor<2x?x1xi32>
}
// -----
func.func @reduce_min(%a: tensor<2x3xi8>) -> tensor<2x1xi8> {
  %r0 = tosa.reduce_min %a {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2x1xi8>
  return %r0 : tensor<2x1xi8>
}
// -----
func.func @reduce_all(%a: tensor<2x3xi1>) -> tensor<2x1xi1> {
  %r0 = tosa.reduce_all %a {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
  return %r0 : tensor<2x1xi1>
}
// -----
func.func @reduce_any(%a: tensor<2x3xi1>) -> tensor<1x3xi1> {
  %r0 = tosa.reduce_any %a {axis = 0 : i32} : (tensor<2x3xi1>) -> tensor<1x3xi1>
  return %r0 : tensor<1x3xi1>
}
// -----
func.func @argmax(%a: tensor<?x3xi32>) -> tensor<?xi32> {
  %r0 = tosa.argmax %a {axis = 1 : i32} : (tensor<?x3xi32>) -> tensor<?xi32>
  return %r0 : tensor<?xi32>
}
// -----
func.func @reverse(%a: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %r0 = tosa.reverse %a {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r0 : tensor<?x3xf32>
}
// -----
func.func @tile(%a: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %s0 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.tile %a, %s0 : (tensor<?x3xf32>, !tosa.shape<2>) -> tensor<?x3xf32>
  return %r0 : tensor<?x3xf32>
}
// -----
func.func @gather(%a: tensor<?x4x2xf32>, %b: tensor<?x3xi32>) -> tensor<?x3x2xf32> {
  %r0 = tosa.gather %a, %b : (tensor<?x4x2xf32>, tensor<?x3xi32>) -> tensor<?x3x2xf32>
  return %r0 : tensor<?x3x2xf32>
}
// -----
func.func @table(%a: tensor<2xi8>, %b: tensor<256xi8>) -> tensor<2xi8> {
  %r0 = tosa.table %a, %b : (tensor<2xi8>, tensor<256xi8>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @interpolated(%a: tensor<2xi16>, %b: tensor<513xi16>) -> tensor<2xi32> {
  %r0 = tosa.table %a, %b : (tensor<2xi16>, tensor<513xi16>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @rescale(%a: tensor<2xi8>) -> tensor<2xi8> {
  %k0 = "tosa.const"() <{values = dense<19689> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k1 = "tosa.const"() <{values = dense<15> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k2 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k3 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %a, %k0, %k1, %k2, %k3 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @per_channel(%a: tensor<2xi32>) -> tensor<2xi8> {
  %k0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k1 = "tosa.const"() <{values = dense<[33, 15]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %k2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k3 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %a, %k0, %k1, %k2, %k3 {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = true} : (tensor<2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @any_scale(%a: tensor<?x2xi8>, %b: tensor<1xi32>, %c: tensor<1xi8>, %d: tensor<1xi8>, %e: tensor<1xi8>) -> tensor<?x2xi8> {
  %r0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<?x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x2xi8>
  return %r0 : tensor<?x2xi8>
}
// -----
func.func @bilinear(%a: tensor<1x2x3x1xf32>) -> tensor<1x3x5x1xf32> {
  %s0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a, %s0, %s1, %s2 {mode = BILINEAR} : (tensor<1x2x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x5x1xf32>
  return %r0 : tensor<1x3x5x1xf32>
}
// -----
func.func @bilinear_int(%a: tensor<1x2x3x1xi8>) -> tensor<1x3x5x1xi32> {
  %s0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a, %s0, %s1, %s2 {mode = BILINEAR} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x5x1xi32>
  return %r0 : tensor<1x3x5x1xi32>
}
// -----
func.func @bilinear_wide(%a: tensor<1x2x3x1xi16>) -> tensor<1x3x5x1xi48> {
  %s0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a, %s0, %s1, %s2 {mode = BILINEAR} : (tensor<1x2x3x1xi16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x5x1xi48>
  return %r0 : tensor<1x3x5x1xi48>
}
// -----
func.func @nearest(%a: tensor<1x2x3x1xf32>) -> tensor<1x3x5x1xf32> {
  %s0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a, %s0, %s1, %s2 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x5x1xf32>
  return %r0 : tensor<1x3x5x1xf32>
}
// -----
func.func @nearest_int(%a: tensor<1x2x3x1xi8>) -> tensor<1x3x5x1xi8> {
  %s0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a, %s0, %s1, %s2 {mode = NEAREST_NEIGHBOR} : (tensor<1x2x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x5x1xi8>
  return %r0 : tensor<1x3x5x1xi8>
}
// -----
func.func @one_row(%a: tensor<1x1x3x1xf32>) -> tensor<1x1x5x1xf32> {
  %s0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a, %s0, %s1, %s2 {mode = BILINEAR} : (tensor<1x1x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x5x1xf32>
  return %r0 : tensor<1x1x5x1xf32>
}
// -----
func.func @rfft2d(%a: tensor<1x4x4xf32>) -> tensor<1x4x3xf32> {
  %r0:2 = tosa.rfft2d %a : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
  return %r0#0 : tensor<1x4x3xf32>
}
// -----
func.func @fft2d(%a: tensor<?x4x?xf32>, %b: tensor<?x4x?xf32>) -> tensor<?x4x?xf32> {
  %r0:2 = tosa.fft2d %a, %b {inverse = true} : (tensor<?x4x?xf32>, tensor<?x4x?xf32>) -> (tensor<?x4x?xf32>, tensor<?x4x?xf32>)
  return %r0#0 : tensor<?x4x?xf32>
}
