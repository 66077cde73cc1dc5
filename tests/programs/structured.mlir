// A matrix product, a strided convolution and a reduction, each feeding the next. `main` returns the last sum.
//
// PIPELINE: convert-linalg-to-loops
// PIPELINE: linalg-generalize-named-ops,convert-linalg-to-parallel-loops
// PIPELINE: canonicalize,convert-linalg-to-affine-loops,affine-loop-tile{tile-size=2},affine-loop-unroll,lower-affine

func.func @number(%matrix: memref<?x?xi64>) {
  linalg.map outs(%matrix : memref<?x?xi64>) (%old: i64) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %position = affine.apply affine_map<(i, j) -> (i * 7 - j * 3 + 1)>(%i, %j)
    %value = arith.index_cast %position : index to i64
    linalg.yield %value : i64
  }
  return
}

func.func @main() -> i64 {
  %a = memref.alloca() : memref<9x5xi64>
  %b = memref.alloca() : memref<5x3xi64>
  %c = memref.alloca() : memref<9x3xi64>
  %any_a = memref.cast %a : memref<9x5xi64> to memref<?x?xi64>
  %any_b = memref.cast %b : memref<5x3xi64> to memref<?x?xi64>
  %any_c = memref.cast %c : memref<9x3xi64> to memref<?x?xi64>
  func.call @number(%any_a) : (memref<?x?xi64>) -> ()
  func.call @number(%any_b) : (memref<?x?xi64>) -> ()
  func.call @number(%any_c) : (memref<?x?xi64>) -> ()
  linalg.matmul ins(%any_a, %any_b : memref<?x?xi64>, memref<?x?xi64>) outs(%any_c : memref<?x?xi64>)

  %one = arith.constant 1 : i64
  %image = memref.expand_shape %c [[0, 1], [2]] output_shape [1, 9, 3] : memref<9x3xi64> into memref<1x9x3xi64>
  %filter = memref.subview %b[1, 0] [2, 3] [1, 1] : memref<5x3xi64> to memref<2x3xi64, strided<[3, 1], offset: 3>>
  %features = memref.alloca() : memref<1x3x3xi64>
  linalg.fill ins(%one : i64) outs(%features : memref<1x3x3xi64>)
  linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%image, %filter : memref<1x9x3xi64>, memref<2x3xi64, strided<[3, 1], offset: 3>>)
    outs(%features : memref<1x3x3xi64>)

  %total = memref.alloca() : memref<i64>
  linalg.fill ins(%one : i64) outs(%total : memref<i64>)
  linalg.reduce ins(%features : memref<1x3x3xi64>) outs(%total : memref<i64>) dimensions = [0, 1, 2]
    (%in: i64, %sum: i64) {
      %weight = arith.constant 31 : i64
      %0 = arith.muli %sum, %weight : i64
      %1 = arith.addi %0, %in : i64
      linalg.yield %1 : i64
    }
  %result = memref.load %total[] : memref<i64>
  return %result : i64
}
