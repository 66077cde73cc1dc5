// RUN: --split-input-file --tosa-to-tensor
func.func @merge(%a: tensor<2x3x4xf32>) -> tensor<6x4xf32> {
  %s0 = tosa.const_shape {values = dense<[6, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a, %s0 : (tensor<2x3x4xf32>, !tosa.shape<2>) -> tensor<6x4xf32>
  return %r0 : tensor<6x4xf32>
}
// -----
func.func @split(%a: tensor<6xf32>) -> tensor<2x3xf32> {
  %s0 = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a, %s0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
// -----
func.func @regroup(%a: tensor<2x6x1xf32>) -> tensor<1x3x4xf32> {
  %s0 = tosa.const_shape {values = dense<[1, 3, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r0 = tosa.reshape %a, %s0 : (tensor<2x6x1xf32>, !tosa.shape<3>) -> tensor<1x3x4xf32>
  return %r0 : tensor<1x3x4xf32>
}
// -----
func.func @units(%a: tensor<1x1x4xf32>) -> tensor<1x4x1x1xf32> {
  %s0 = tosa.const_shape {values = dense<[1, 4, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r0 = tosa.reshape %a, %s0 : (tensor<1x1x4xf32>, !tosa.shape<4>) -> tensor<1x4x1x1xf32>
  return %r0 : tensor<1x4x1x1xf32>
}
// -----
func.func @dynamic(%a: tensor<?x2x3xf32>) -> tensor<?x2xf32> {
  %s0 = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a, %s0 : (tensor<?x2x3xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  return %r0 : tensor<?x2xf32>
}
// -----
func.func @to_static(%a: tensor<?xf32>) -> tensor<2x3xf32> {
  %s0 = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a, %s0 : (tensor<?xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return %r0 : tensor<2x3xf32>
}
// -----
func.func @to_scalar(%a: tensor<?xf32>) -> tensor<f32> {
  %s0 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %r0 = tosa.reshape %a, %s0 : (tensor<?xf32>, !tosa.shape<0>) -> tensor<f32>
  return %r0 : tensor<f32>
}
// -----
func.func @from_scalar(%a: tensor<f32>) -> tensor<1x1xf32> {
  %s0 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a, %s0 : (tensor<f32>, !tosa.shape<2>) -> tensor<1x1xf32>
  return %r0 : tensor<1x1xf32>
}
// -----
func.func @unsigned(%a: tensor<4xui8>) -> tensor<2x2xui8> {
  %s0 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a, %s0 : (tensor<4xui8>, !tosa.shape<2>) -> tensor<2x2xui8>
  return %r0 : tensor<2x2xui8>
}
// -----
func.func @to_dynamic(%a: tensor<6xf32>) -> tensor<?x2xf32> {
  %s0 = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a, %s0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x2xf32>
  return %r0 : tensor<?x2xf32>
}
// -----
func.func @slice(%a: tensor<?x2x3xf32>) -> tensor<?x1x2xf32> {
  %s0 = tosa.const_shape {values = dense<[1, 1, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %s1 = tosa.const_shape {values = dense<[-1, 1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r0 = tosa.slice %a, %s0, %s1 : (tensor<?x2x3xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<?x1x2xf32>
  return %r0 : tensor<?x1x2xf32>
}
// -----
func.func @pad(%a: tensor<2x6xf32>, %b: tensor<1xf32>) -> tensor<5x7xf32> {
  %s0 = tosa.const_shape {values = dense<[1, 2, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r0 = tosa.pad %a, %s0, %b : (tensor<2x6xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<5x7xf32>
  return %r0 : tensor<5x7xf32>
}
// -----
func.func @pad_constant(%a: tensor<?x6xf32>) -> tensor<?x7xf32> {
  %s0 = tosa.const_shape {values = dense<[1, 2, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %k1 = "tosa.const"() <{values = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.pad %a, %s0, %k1 : (tensor<?x6xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<?x7xf32>
  return %r0 : tensor<?x7xf32>
}
// -----
func.func @concat(%a: tensor<?x2xf32>, %b: tensor<?x3xf32>) -> tensor<?x5xf32> {
  %r0 = tosa.concat %a, %b {axis = 1 : i32} : (tensor<?x2xf32>, tensor<?x3xf32>) -> tensor<?x5xf32>
  return %r0 : tensor<?x5xf32>
}
// -----
func.func @concat_dynamic(%a: tensor<?x2xf32>, %b: tensor<?x2xf32>, %c: tensor<3x2xf32>) -> tensor<?x2xf32> {
  %r0 = tosa.concat %a, %b, %c {axis = 0 : i32} : (tensor<?x2xf32>, tensor<?x2xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %r0 : tensor<?x2xf32>
}
