// RUN: --split-input-file --canonicalize
func.func @plus_zero(%a: tensor<2xi32>) -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r0 = tosa.add %a, %k0 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @sum() -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k1 = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r0 = tosa.add %k0, %k1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @minus_zero(%a: tensor<2xf32>) -> tensor<2xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r0 = tosa.sub %a, %k0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @times_one(%a: tensor<2xi32>) -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<8> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %a, %k0, %k1 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @times_zero(%a: tensor<2xi32>) -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %a, %k0, %k1 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @product() -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<13> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k1 = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k2 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %k0, %k1, %k2 : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @float_times_one(%a: tensor<2xf32>) -> tensor<2xf32> {
  %k0 = "tosa.const"() <{values = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %k1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %k0, %a, %k1 : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @intdiv() -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<-7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k1 = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r0 = tosa.intdiv %k0, %k1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @greater_equal() -> tensor<2xi1> {
  %k0 = "tosa.const"() <{values = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %k1 = "tosa.const"() <{values = dense<3> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r0 = tosa.greater_equal %k0, %k1 : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return %r0 : tensor<2xi1>
}
// -----
func.func @rounded() -> tensor<2xi8> {
  %k0 = "tosa.const"() <{values = dense<2.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r0 = tosa.cast %k0 : (tensor<2xf32>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @saturated() -> tensor<2xi8> {
  %k0 = "tosa.const"() <{values = dense<300.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r0 = tosa.cast %k0 : (tensor<2xf32>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @to_float() -> tensor<2xf32> {
  %k0 = "tosa.const"() <{values = dense<-1> : tensor<2xi8>}> : () -> tensor<2xi8>
  %r0 = tosa.cast %k0 : (tensor<2xi8>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @reciprocal() -> tensor<2xf32> {
  %k0 = "tosa.const"() <{values = dense<4.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %r0 = tosa.reciprocal %k0 : (tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @twice_abs(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  %r1 = tosa.abs %r0 : (tensor<2xf32>) -> tensor<2xf32>
  return %r1 : tensor<2xf32>
}
// -----
func.func @twice_negated(%a: tensor<2xf32>) -> tensor<2xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.negate %a, %k0, %k1 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %k3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r1 = tosa.negate %r0, %k3, %k4 : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %r1 : tensor<2xf32>
}
// -----
func.func @select_not(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %r0 = tosa.logical_not %a : (tensor<2xi1>) -> tensor<2xi1>
  %r1 = tosa.select %r0, %b, %c : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r1 : tensor<2xf32>
}
// -----
func.func @decided(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %k0 = "tosa.const"() <{values = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
  %r0 = tosa.select %k0, %a, %b : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @open_clamp(%a: tensor<2xi8>) -> tensor<2xi8> {
  %r0 = tosa.clamp %a {min_val = -128 : i8, max_val = 127 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %r0 : tensor<2xi8>
}
// -----
func.func @two_clamps(%a: tensor<2xi8>) -> tensor<2xi8> {
  %r0 = tosa.clamp %a {min_val = -5 : i8, max_val = 3 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  %r1 = tosa.clamp %r0 {min_val = 0 : i8, max_val = 9 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %r1 : tensor<2xi8>
}
// -----
func.func @reduce_sum(%a: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %r0 = tosa.reduce_sum %a {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2x1xf32>
  return %r0 : tensor<2x1xf32>
}
// -----
func.func @argmax(%a: tensor<2x1xf32>) -> tensor<2xi32> {
  %r0 = tosa.argmax %a {axis = 1 : i32} : (tensor<2x1xf32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
// -----
func.func @one_part(%a: tensor<2xf32>) -> tensor<?xf32> {
  %r0 = tosa.concat %a {axis = 0 : i32} : (tensor<2xf32>) -> tensor<?xf32>
  return %r0 : tensor<?xf32>
}
// -----
func.func @nested(%a: tensor<2xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<4xf32> {
  %r0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %r1 = tosa.concat %r0, %c {axis = 0 : i32} : (tensor<3xf32>, tensor<1xf32>) -> tensor<4xf32>
  return %r1 : tensor<4xf32>
}
// -----
func.func @two_reshapes(%a: tensor<6xf32>) -> tensor<3x2xf32> {
  %s0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a, %s0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %s2 = tosa.const_shape {values = dense<[3, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r1 = tosa.reshape %r0, %s2 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<3x2xf32>
  return %r1 : tensor<3x2xf32>
}
// -----
func.func @constant() -> tensor<2x1xi32> {
  %k0 = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s1 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %k0, %s1 : (tensor<2xi32>, !tosa.shape<2>) -> tensor<2x1xi32>
  return %r0 : tensor<2x1xi32>
}
// -----
func.func @two_transposes(%a: tensor<2x3x4xf32>) -> tensor<3x2x4xf32> {
  %r0 = tosa.transpose %a {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %r1 = tosa.transpose %r0 {perms = array<i32: 0, 2, 1>} : (tensor<3x4x2xf32>) -> tensor<3x2x4xf32>
  return %r1 : tensor<3x2x4xf32>
}
// -----
func.func @row_to_column(%a: tensor<1x3xf32>) -> tensor<3x1xf32> {
  %r0 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<1x3xf32>) -> tensor<3x1xf32>
  return %r0 : tensor<3x1xf32>
}
// -----
func.func @one_element() -> tensor<1xi32> {
  %k0 = "tosa.const"() <{values = dense<[4, 5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s1 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r0 = tosa.slice %k0, %s1, %s2 : (tensor<2xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi32>
  return %r0 : tensor<1xi32>
}
// -----
func.func @known_size(%a: tensor<4xf32>) -> tensor<3xf32> {
  %s0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r0 = tosa.slice %a, %s0, %s1 : (tensor<4xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xf32>
  return %r0 : tensor<3xf32>
}
// -----
func.func @slice_of_concat(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<2xf32> {
  %r0 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %s1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s2 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r1 = tosa.slice %r0, %s1, %s2 : (tensor<5xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %r1 : tensor<2xf32>
}
// -----
func.func @slice_of_pad(%a: tensor<4xf32>) -> tensor<4xf32> {
  %s0 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.pad %a, %s0, %k1 : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<8xf32>
  %s3 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %s4 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r1 = tosa.slice %r0, %s3, %s4 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %r1 : tensor<4xf32>
}
// -----
func.func @padded_convolution(%a: tensor<1x4x4x3xf32>, %b: tensor<4x3x3x3xf32>, %c: tensor<4xf32>) -> tensor<1x4x4x4xf32> {
  %s0 = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.pad %a, %s0, %k1 : (tensor<1x4x4x3xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x3xf32>
  %k3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k4 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r1 = tosa.conv2d %r0, %b, %c, %k3, %k4 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
  return %r1 : tensor<1x4x4x4xf32>
}
// -----
func.func @padded_pool(%a: tensor<1x4x6x3xi8>) -> tensor<1x4x4x3xi8> {
  %s0 = tosa.const_shape {values = dense<[0, 0, 1, 1, 0, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %k1 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.pad %a, %s0, %k1 : (tensor<1x4x6x3xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x6x6x3xi8>
  %r1 = tosa.max_pool2d %r0 {kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x6x6x3xi8>) -> tensor<1x4x4x3xi8>
  return %r1 : tensor<1x4x4x3xi8>
}
// -----
func.func @tile(%a: tensor<2xf32>) -> tensor<2xf32> {
  %s0 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r0 = tosa.tile %a, %s0 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @pad(%a: tensor<2xf32>) -> tensor<2xf32> {
  %s0 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.pad %a, %s0, %k1 : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<2xf32>
  return %r0 : tensor<2xf32>
}
// -----
func.func @reverse() -> tensor<2xi32> {
  %k0 = "tosa.const"() <{values = dense<7> : tensor<2xi32>}> : () -> tensor<2xi32>
  %r0 = tosa.reverse %k0 {axis = 0 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  return %r0 : tensor<2xi32>
}
