// RUN: --linalg-generalize-named-ops --mlir-print-local-scope
func.func @strided_and_dilated(%a: memref<?x?x?x?xf16>, %b: memref<?x?x?x?xf16>, %c: memref<?x?x?x?xf32>) {
  linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[4, 1]> : tensor<2xi64>} ins(%a, %b : memref<?x?x?x?xf16>, memref<?x?x?x?xf16>) outs(%c : memref<?x?x?x?xf32>)
  return
}

func.func @zero_points(%a: memref<2x3xi8>, %b: memref<3x2xi8>, %c: i32, %d: i32, %e: memref<2x2xi32>) {
  linalg.quantized_matmul ins(%a, %b, %c, %d : memref<2x3xi8>, memref<3x2xi8>, i32, i32) outs(%e : memref<2x2xi32>)
  return
}

func.func @unsigned_pool(%a: memref<1x4x1xi8>, %b: memref<2xi8>, %c: memref<1x3x1xi32>) {
  linalg.pooling_nwc_min_unsigned ins(%a, %b : memref<1x4x1xi8>, memref<2xi8>) outs(%c : memref<1x3x1xi32>)
  return
}

func.func @booleans(%a: memref<2x2xi1>, %b: memref<2xi1>, %c: memref<2xi1>) {
  linalg.matvec ins(%a, %b : memref<2x2xi1>, memref<2xi1>) outs(%c : memref<2xi1>)
  return
}

func.func @to_complex(%a: memref<2xi16>, %b: memref<2xcomplex<f32>>) {
  linalg.copy ins(%a : memref<2xi16>) outs(%b : memref<2xcomplex<f32>>)
  return
}

func.func @unsigned_cast(%a: memref<2xi16>, %b: memref<2xf32>) {
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : memref<2xi16>) outs(%b : memref<2xf32>)
  return
}

func.func @random(%a: f64, %b: f64, %c: i32, %d: memref<2x2xf32>) {
  linalg.fill_rng_2d ins(%a, %b, %c : f64, f64, i32) outs(%d : memref<2x2xf32>)
  return
}
