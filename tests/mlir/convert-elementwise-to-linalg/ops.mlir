// RUN: --convert-elementwise-to-linalg --mlir-print-local-scope
func.func @compare_and_pick(%a: tensor<?x4xf32>, %c: i1) -> (tensor<?x4xi1>, tensor<?x4xf32>) {
  %0 = arith.cmpf olt, %a, %a : tensor<?x4xf32>
  %1 = math.exp %a : tensor<?x4xf32>
  %2 = arith.select %c, %a, %1 : tensor<?x4xf32>
  return %0, %2 : tensor<?x4xi1>, tensor<?x4xf32>
}

