// A matrix product, a convolution and a reduction, each feeding the next, on static and then on dynamic shapes.
//
// Each input holds 7i - 3j + 1, and each output starts at 1. The product is
// [[-584, -509, -434], [-59, -89, -119], [466, 331, 196], [991, 751, 511]], and its convolution [[-482, -947], [5503, 3778], [11488, 8503]].
// The reduction reads that as digits in base 31, after a leading 1: -13618386326. `main` adds up the two runs.
//
// RESULT: -27236772652
// TO LLVM: builtin.module(func.func(convert-linalg-to-affine-loops,affine-loop-tile{tile-size=2},lower-affine,convert-scf-to-cf,canonicalize,cse),expand-strided-metadata,finalize-memref-to-llvm,convert-arith-to-llvm,convert-cf-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts)
// TO LLVM: builtin.module(convert-linalg-to-parallel-loops,lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)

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

func.func @static(
    %a: memref<4x5xi64>, %b: memref<5x3xi64>, %product: memref<4x3xi64>, %filter: memref<2x2xi64>, %features: memref<3x2xi64>
) -> i64 {
  %one = arith.constant 1 : i64
  linalg.fill ins(%one : i64) outs(%product : memref<4x3xi64>)
  linalg.matmul ins(%a, %b : memref<4x5xi64>, memref<5x3xi64>) outs(%product : memref<4x3xi64>)
  linalg.fill ins(%one : i64) outs(%features : memref<3x2xi64>)
  linalg.conv_2d ins(%product, %filter : memref<4x3xi64>, memref<2x2xi64>) outs(%features : memref<3x2xi64>)
  %total = memref.alloca() : memref<i64>
  linalg.fill ins(%one : i64) outs(%total : memref<i64>)
  linalg.reduce ins(%features : memref<3x2xi64>) outs(%total : memref<i64>) dimensions = [0, 1] (%in: i64, %sum: i64) {
    %base = arith.constant 31 : i64
    %0 = arith.muli %sum, %base : i64
    %1 = arith.addi %0, %in : i64
    linalg.yield %1 : i64
  }
  %result = memref.load %total[] : memref<i64>
  return %result : i64
}

func.func @dynamic(
    %a: memref<?x?xi64>, %b: memref<?x?xi64>, %product: memref<?x?xi64>, %filter: memref<?x?xi64>, %features: memref<?x?xi64>
) -> i64 {
  %one = arith.constant 1 : i64
  linalg.fill ins(%one : i64) outs(%product : memref<?x?xi64>)
  linalg.matmul ins(%a, %b : memref<?x?xi64>, memref<?x?xi64>) outs(%product : memref<?x?xi64>)
  linalg.fill ins(%one : i64) outs(%features : memref<?x?xi64>)
  linalg.conv_2d ins(%product, %filter : memref<?x?xi64>, memref<?x?xi64>) outs(%features : memref<?x?xi64>)
  %total = memref.alloca() : memref<i64>
  linalg.fill ins(%one : i64) outs(%total : memref<i64>)
  linalg.reduce ins(%features : memref<?x?xi64>) outs(%total : memref<i64>) dimensions = [0, 1] (%in: i64, %sum: i64) {
    %base = arith.constant 31 : i64
    %0 = arith.muli %sum, %base : i64
    %1 = arith.addi %0, %in : i64
    linalg.yield %1 : i64
  }
  %result = memref.load %total[] : memref<i64>
  return %result : i64
}

func.func @main() -> i64 {
  %a = memref.alloc() : memref<4x5xi64>
  %any_a = memref.cast %a : memref<4x5xi64> to memref<?x?xi64>
  %b = memref.alloc() : memref<5x3xi64>
  %any_b = memref.cast %b : memref<5x3xi64> to memref<?x?xi64>
  %product = memref.alloc() : memref<4x3xi64>
  %any_product = memref.cast %product : memref<4x3xi64> to memref<?x?xi64>
  %filter = memref.alloc() : memref<2x2xi64>
  %any_filter = memref.cast %filter : memref<2x2xi64> to memref<?x?xi64>
  %features = memref.alloc() : memref<3x2xi64>
  %any_features = memref.cast %features : memref<3x2xi64> to memref<?x?xi64>
  func.call @number(%any_a) : (memref<?x?xi64>) -> ()
  func.call @number(%any_b) : (memref<?x?xi64>) -> ()
  func.call @number(%any_filter) : (memref<?x?xi64>) -> ()
  %0 = func.call @static(%a, %b, %product, %filter, %features)
    : (memref<4x5xi64>, memref<5x3xi64>, memref<4x3xi64>, memref<2x2xi64>, memref<3x2xi64>) -> i64
  %1 = func.call @dynamic(%any_a, %any_b, %any_product, %any_filter, %any_features)
    : (memref<?x?xi64>, memref<?x?xi64>, memref<?x?xi64>, memref<?x?xi64>, memref<?x?xi64>) -> i64
  %2 = arith.addi %0, %1 : i64
  return %2 : i64
}
