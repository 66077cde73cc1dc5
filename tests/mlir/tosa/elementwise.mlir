// RUN: --split-input-file --pass-pipeline='builtin.module(func.func(tosa-to-linalg))'
func.func @abs(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @ceil(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.ceil %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @cos(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.cos %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @erf(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.erf %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @exp(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.exp %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @floor(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.floor %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @log(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.log %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @reciprocal(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.reciprocal %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @rsqrt(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.rsqrt %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @sigmoid(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.sigmoid %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @sin(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.sin %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @tanh(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.tanh %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @identity(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.identity %a : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @abs_int(%a: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @bitwise_not_int(%a: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.bitwise_not %a : (tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @clz_int(%a: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.clz %a : (tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @logical_not(%a: tensor<2xi1>) -> tensor<2xi1> {
  %r0 = tosa.logical_not %a : (tensor<2xi1>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @add(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.add %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
// -----
func.func @sub(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.sub %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
// -----
func.func @pow(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.pow %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
// -----
func.func @maximum(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.maximum %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
// -----
func.func @minimum(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<2x3xf32> {
  %r0 = tosa.minimum %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
// -----
func.func @add_int(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.add %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @intdiv_int(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @bitwise_and_int(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.bitwise_and %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @bitwise_or_int(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.bitwise_or %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @bitwise_xor_int(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.bitwise_xor %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @logical_left_shift_int(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.logical_left_shift %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @logical_right_shift_int(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.logical_right_shift %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @maximum_int(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.maximum %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @logical_and(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %r0 = tosa.logical_and %a, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @logical_or(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %r0 = tosa.logical_or %a, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @logical_xor(%a: tensor<2xi1>, %b: tensor<2xi1>) -> tensor<2xi1> {
  %r0 = tosa.logical_xor %a, %b : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @equalf32(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %r0 = tosa.equal %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @equali32(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %r0 = tosa.equal %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @greaterf32(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %r0 = tosa.greater %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @greateri32(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %r0 = tosa.greater %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @greater_equalf32(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xi1> {
  %r0 = tosa.greater_equal %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @greater_equali32(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi1> {
  %r0 = tosa.greater_equal %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @dynamic(%a: tensor<?x3xf32>, %b: tensor<?x1xf32>) -> tensor<?x3xf32> {
  %r0 = tosa.add %a, %b : (tensor<?x3xf32>, tensor<?x1xf32>) -> tensor<?x3xf32>
  return %r0 : tensor<?x3xf32>
}
// -----
func.func @half_dynamic(%a: tensor<?x?xf32>, %b: tensor<2x1xf32>) -> tensor<?x?xf32> {
  %r0 = tosa.add %a, %b : (tensor<?x?xf32>, tensor<2x1xf32>) -> tensor<?x?xf32>
  return %r0 : tensor<?x?xf32>
}
// -----
func.func @without_nan(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.minimum %a, %b {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @arithmetic_right_shift(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r0 = tosa.arithmetic_right_shift %a, %b {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @select(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<1xf32>) -> tensor<2xf32> {
  %r0 = tosa.select %a, %b, %c : (tensor<2xi1>, tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @mul(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %k0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %a, %b, %k0 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @mul_wide(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %a, %b, %k0 : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @mul_shifted(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %a, %b, %k0 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @mul_by_any_shift(%a: tensor<2x2xi32>, %b: tensor<2x2xi32>, %c: tensor<1xi8>) -> tensor<2x2xi32> {
  %r0 = tosa.mul %a, %b, %c : (tensor<2x2xi32>, tensor<2x2xi32>, tensor<1xi8>) -> tensor<2x2xi32>
  return %r0 : tensor<2x2xi32>
}
// -----
func.func @mul_float_any_shift(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<1xi8>) -> tensor<2xf32> {
  %r0 = tosa.mul %a, %b, %c : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @negate(%a: tensor<2xf32>) -> tensor<2xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.negate %a, %k0, %k1 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @negate_i8(%a: tensor<2xi8>) -> tensor<2xi8> {
  %k0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.negate %a, %k0, %k1 : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @negate_i32(%a: tensor<2xi32>) -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %k1 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %r0 = tosa.negate %a, %k0, %k1 : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @negate_i16(%a: tensor<2xi16>) -> tensor<2xi16> {
  %k0 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %k1 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %r0 = tosa.negate %a, %k0, %k1 : (tensor<2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<2xi16>
  return %r0 : tensor<2xi16>
}
// -----
func.func @negate_any(%a: tensor<2xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) -> tensor<2xi8> {
  %r0 = tosa.negate %a, %b, %c : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @clamp(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.clamp %a {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @clamp_int(%a: tensor<2xi8>) -> tensor<2xi8> {
  %r0 = tosa.clamp %a {min_val = -3 : i8, max_val = 6 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @clamp_unsigned(%a: tensor<2xui8>) -> tensor<2xui8> {
  %r0 = tosa.clamp %a {min_val = 3 : ui8, max_val = 6 : ui8} : (tensor<2xui8>) -> tensor<2xui8>
  return %r0 : tensor<2xui8>
}
// -----
func.func @add_unsigned(%a: tensor<2xui8>, %b: tensor<2xui8>) -> tensor<2xui8> {
  %r0 = tosa.add %a, %b : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xui8>
  return %r0 : tensor<2xui8>
}
