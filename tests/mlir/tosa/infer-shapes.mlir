// RUN: --split-input-file --tosa-infer-shapes
func.func @abs(%a: tensor<2xf32>) -> tensor<?xf32> {
  %r0 = tosa.abs %a : (tensor<2xf32>) -> tensor<?xf32>
  return %r0 : tensor<?xf32>
}
// -----
func.func @add(%a: tensor<2x1xf32>, %b: tensor<1x3xf32>) -> tensor<?x?xf32> {
  %r0 = tosa.add %a, %b : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<?x?xf32>
  return %r0 : tensor<?x?xf32>
}
// -----
func.func @reduce_sum(%a: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %r0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<2x3xf32>) -> tensor<?x?xf32>
  return %r0 : tensor<?x?xf32>
}
// -----
func.func @argmax(%a: tensor<?x3xi32>) -> tensor<?xi32> {
  %r0 = tosa.argmax %a {axis = 1 : i32} : (tensor<?x3xi32>) -> tensor<?xi32>
  return %r0 : tensor<?xi32>
}
// -----
func.func @reverse(%a: tensor<?x3xf32>) -> tensor<?x?xf32> {
  %r0 = tosa.reverse %a {axis = 1 : i32} : (tensor<?x3xf32>) -> tensor<?x?xf32>
  return %r0 : tensor<?x?xf32>
}
// -----
func.func @tile(%a: tensor<?x3xf32>) -> tensor<?x?xf32> {
  %s0 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.tile %a, %s0 : (tensor<?x3xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %r0 : tensor<?x?xf32>
}
// -----
func.func @gather(%a: tensor<?x4x2xf32>, %b: tensor<?x3xi32>) -> tensor<?x?x?xf32> {
  %r0 = tosa.gather %a, %b : (tensor<?x4x2xf32>, tensor<?x3xi32>) -> tensor<?x?x?xf32>
  return %r0 : tensor<?x?x?xf32>
}
// -----
func.func @table(%a: tensor<2xi8>, %b: tensor<256xi8>) -> tensor<?xi8> {
  %r0 = tosa.table %a, %b : (tensor<2xi8>, tensor<256xi8>) -> tensor<?xi8>
  return %r0 : tensor<?xi8>
}
// -----
func.func @bilinear(%a: tensor<1x2x3x1xf32>) -> tensor<?x?x?x?xf32> {
  %s0 = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %s2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %a, %s0, %s1, %s2 {mode = BILINEAR} : (tensor<1x2x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x?x?xf32>
  return %r0 : tensor<?x?x?x?xf32>
}
// -----
func.func @rfft2d(%a: tensor<1x4x4xf32>) -> tensor<?x?x?xf32> {
  %r0:2 = tosa.rfft2d %a : (tensor<1x4x4xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  return %r0#0 : tensor<?x?x?xf32>
}
// -----
func.func @wider_sum(%a: tensor<1x6x6x3xf16>, %b: tensor<4x3x3x3xf16>, %c: tensor<1xf16>) -> tensor<?x?x?x?xf16> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %r0 = tosa.conv2d %a, %b, %c, %k0, %k1 {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x3xf16>, tensor<4x3x3x3xf16>, tensor<1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<?x?x?x?xf16>
  return %r0 : tensor<?x?x?x?xf16>
}
// -----
func.func @conv3d(%a: tensor<1x4x4x4x2xf32>, %b: tensor<3x1x1x1x2xf32>, %c: tensor<3xf32>) -> tensor<?x?x?x?x?xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.conv3d %a, %b, %c, %k0, %k1 {acc_type = f32, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>, dilation = array<i64: 1, 1, 1>} : (tensor<1x4x4x4x2xf32>, tensor<3x1x1x1x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?x?xf32>
  return %r0 : tensor<?x?x?x?x?xf32>
}
// -----
func.func @depthwise_conv2d(%a: tensor<1x6x6x2xi8>, %b: tensor<3x3x2x2xi8>, %c: tensor<4xi32>) -> tensor<?x?x?x?xi32> {
  %k0 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %k1 = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.depthwise_conv2d %a, %b, %c, %k0, %k1 {acc_type = i32, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x2xi8>, tensor<3x3x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x?x?x?xi32>
  return %r0 : tensor<?x?x?x?xi32>
}
// -----
func.func @max_pool2d(%a: tensor<?x?x6x3xi8>) -> tensor<?x?x?x?xi8> {
  %r0 = tosa.max_pool2d %a {kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 1, 1>} : (tensor<?x?x6x3xi8>) -> tensor<?x?x?x?xi8>
  return %r0 : tensor<?x?x?x?xi8>
}
// -----
func.func @matmul(%a: tensor<?x2x3xf32>, %b: tensor<?x3x?xf32>) -> tensor<?x?x?xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.matmul %a, %b, %k0, %k1 : (tensor<?x2x3xf32>, tensor<?x3x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  return %r0 : tensor<?x?x?xf32>
}
// -----
func.func @transpose(%a: tensor<?x2x3xf32>) -> tensor<?x?x?xf32> {
  %r0 = tosa.transpose %a {perms = array<i32: 2, 0, 1>} : (tensor<?x2x3xf32>) -> tensor<?x?x?xf32>
  return %r0 : tensor<?x?x?xf32>
}
// -----
func.func @split(%a: tensor<6xf32>) -> tensor<?x?xf32> {
  %s0 = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.reshape %a, %s0 : (tensor<6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %r0 : tensor<?x?xf32>
}
// -----
func.func @slice(%a: tensor<?x2x3xf32>) -> tensor<?x?x?xf32> {
  %s0 = tosa.const_shape {values = dense<[1, 1, 0]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %s1 = tosa.const_shape {values = dense<[-1, 1, 2]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r0 = tosa.slice %a, %s0, %s1 : (tensor<?x2x3xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<?x?x?xf32>
  return %r0 : tensor<?x?x?xf32>
}
// -----
func.func @pad(%a: tensor<2x6xf32>, %b: tensor<1xf32>) -> tensor<?x?xf32> {
  %s0 = tosa.const_shape {values = dense<[1, 2, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r0 = tosa.pad %a, %s0, %b : (tensor<2x6xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<?x?xf32>
  return %r0 : tensor<?x?xf32>
}
// -----
func.func @concat(%a: tensor<?x2xf32>, %b: tensor<?x3xf32>) -> tensor<?x?xf32> {
  %r0 = tosa.concat %a, %b {axis = 1 : i32} : (tensor<?x2xf32>, tensor<?x3xf32>) -> tensor<?x?xf32>
  return %r0 : tensor<?x?xf32>
}
// -----
func.func @transpose_conv2d(%a: tensor<1x4x4x3xf32>, %b: tensor<2x3x3x3xf32>, %c: tensor<2xf32>) -> tensor<?x?x?x?xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.transpose_conv2d %a, %b, %c, %k0, %k1 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>, tensor<2x3x3x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  return %r0 : tensor<?x?x?x?xf32>
}
// -----
func.func @scatter(%a: tensor<1x4x2xf32>, %b: tensor<1x2xi32>, %c: tensor<1x2x2xf32>) -> tensor<?x?x?xf32> {
  %r0 = tosa.scatter %a, %b, %c : (tensor<1x4x2xf32>, tensor<1x2xi32>, tensor<1x2x2xf32>) -> tensor<?x?x?xf32>
  return %r0 : tensor<?x?x?xf32>
}
// -----
func.func @matmul_t_block_scaled(%a: tensor<1x2x32xf8E4M3FN>, %b: tensor<1x2x1xf8E8M0FNU>, %c: tensor<1x3x32xf8E4M3FN>, %d: tensor<1x3x1xf8E8M0FNU>) -> tensor<?x?x?xf32> {
  %r0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x3x32xf8E4M3FN>, tensor<1x3x1xf8E8M0FNU>) -> tensor<?x?x?xf32>
  return %r0 : tensor<?x?x?xf32>
}
// -----
func.func @cast_to_block_scaled(%a: tensor<2x32xf32>) -> tensor<?x?xf4E2M1FN> {
  %r0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<2x32xf32>) -> (tensor<?x?xf4E2M1FN>, tensor<?x?xf8E8M0FNU>)
  return %r0#0 : tensor<?x?xf4E2M1FN>
}
// -----
func.func @cast_from_block_scaled(%a: tensor<2x32xf4E2M1FN>, %b: tensor<2x1xf8E8M0FNU>) -> tensor<?x?xf32> {
  %r0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>) -> tensor<?x?xf32>
  return %r0 : tensor<?x?xf32>
}
// -----
func.func @control(%c: tensor<i1>, %x: tensor<2x3xf32>) -> tensor<*xf32> {
  %chosen = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2x3xf32>) -> tensor<*xf32> {
  ^bb0(%a: tensor<*xf32>):
    %e = tosa.exp %a : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %e : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<*xf32>):
    tosa.yield %a : tensor<*xf32>
  }
  %grown = tosa.while_loop (%so_far = %chosen) : (tensor<*xf32>) -> tensor<*xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%so_far: tensor<*xf32>):
    %more = tosa.concat %so_far, %x {axis = 0 : i32} : (tensor<*xf32>, tensor<2x3xf32>) -> tensor<*xf32>
    tosa.yield %more : tensor<*xf32>
  }
  return %grown : tensor<*xf32>
}
