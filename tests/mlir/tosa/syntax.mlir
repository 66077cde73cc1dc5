// RUN: --split-input-file --mlir-print-local-scope
func.func @transpose_conv2d(%a: tensor<1x4x4x3xf32>, %b: tensor<2x3x3x3xf32>, %c: tensor<2xf32>) -> tensor<1x9x9x2xf32> {
  %k0 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %k1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.transpose_conv2d %a, %b, %c, %k0, %k1 {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>, tensor<2x3x3x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x9x9x2xf32>
  return %r0 : tensor<1x9x9x2xf32>
}
// -----
func.func @scatter(%a: tensor<1x4x2xf32>, %b: tensor<1x2xi32>, %c: tensor<1x2x2xf32>) -> tensor<1x4x2xf32> {
  %r0 = tosa.scatter %a, %b, %c : (tensor<1x4x2xf32>, tensor<1x2xi32>, tensor<1x2x2xf32>) -> tensor<1x4x2xf32>
  return %r0 : tensor<1x4x2xf32>
}
// -----
func.func @matmul_t_block_scaled(%a: tensor<1x2x32xf8E4M3FN>, %b: tensor<1x2x1xf8E8M0FNU>, %c: tensor<1x3x32xf8E4M3FN>, %d: tensor<1x3x1xf8E8M0FNU>) -> tensor<1x2x3xf32> {
  %r0 = tosa.matmul_t_block_scaled %a, %b, %c, %d {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x3x32xf8E4M3FN>, tensor<1x3x1xf8E8M0FNU>) -> tensor<1x2x3xf32>
  return %r0 : tensor<1x2x3xf32>
}
// -----
func.func @cast_to_block_scaled(%a: tensor<2x32xf32>) -> tensor<2x32xf4E2M1FN> {
  %r0:2 = tosa.cast_to_block_scaled %a {block_size = BLOCK_SIZE_32} : (tensor<2x32xf32>) -> (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>)
  return %r0#0 : tensor<2x32xf4E2M1FN>
}
// -----
func.func @cast_from_block_scaled(%a: tensor<2x32xf4E2M1FN>, %b: tensor<2x1xf8E8M0FNU>) -> tensor<2x32xf32> {
  %r0 = tosa.cast_from_block_scaled %a, %b {block_size = BLOCK_SIZE_32} : (tensor<2x32xf4E2M1FN>, tensor<2x1xf8E8M0FNU>) -> tensor<2x32xf32>
  return %r0 : tensor<2x32xf32>
}
// -----
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int], extensions = [int16, fft]>, x.a = #tosa.conv_quant<weight_zp = 1, input_zp = 2>} {
tosa.variable @v = dense<1> : tensor<2xi32>
tosa.variable @w : tensor<?x2xi32>
ml_program.global private mutable @g(#ml_program.extern : tensor<4xi32>) : tensor<?xi32>
ml_program.global public @h(dense<4> : tensor<4xi32>) : tensor<4xi32>
ml_program.subgraph @s() { %t = ml_program.token
 %r, %t2 = ml_program.global_load_graph @g ordering(%t -> !ml_program.token) : tensor<?xi32>
 %t3 = ml_program.global_store_graph @g = %r ordering(() -> !ml_program.token) : tensor<?xi32>
 %l = ml_program.global_load_const @h : tensor<4xi32>
 %x = tosa.variable_read @v : tensor<2xi32>
 tosa.variable_write @v, %x : tensor<2xi32>
 ml_program.output }
func.func private @q(!quant.any<i8<-8:7>:f32>, !quant.any<u4>, !quant.calibrated<f32<-0.998:1.2321>>, !quant.uniform<ui8<0:255>:f32, 0.1234567891:3>, tensor<2x4x!quant.uniform<i8:f32:{0:1, 1:2}, {{1.0:2, 2.0}, {3.0, 4.0}}>>, !quant.uniform<si8:f16:1, {2.0e-1, 3.0:-1}>, !quant.uniform<i8:f32:{}, {1.0}>)
}
// -----
func.func @sizes(%x: tensor<?x2xf32>, %at: tensor<1xi32>, %q: tensor<2x!quant.uniform<i8:f32, 0.5:1>>) {
  %rows = tosa.dim %x {axis = 0 : i32} : (tensor<?x2xf32>) -> !tosa.shape<1>
  %twice = tosa.add_shape %rows, %rows : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %both = tosa.concat_shape %rows, %twice : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %one = tosa.slice_shape %both, %at, %at : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %y = tosa.custom %x {operator_name = "blur", domain_name = "lab", implementation_attrs = ""} : (tensor<?x2xf32>) -> tensor<?x2xf32>
  %real = quant.dcast %q : tensor<2x!quant.uniform<i8:f32, 0.5:1>> to tensor<2xf32>
  %bits = quant.scast %q : tensor<2x!quant.uniform<i8:f32, 0.5:1>> to tensor<2xi8>
  return
}
