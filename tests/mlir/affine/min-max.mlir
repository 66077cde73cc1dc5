// RUN: --canonicalize --mlir-print-local-scope
func.func @merged_and_sorted(%a: index, %b: index) -> index {
  %0 = affine.min affine_map<()[n] -> (n, 8, n)>()[%a]
  %1 = affine.min affine_map<()[n, m] -> (m + 1, n)>()[%0, %b]
  return %1 : index
}

func.func @other_kind_stays(%a: index, %b: index) -> index {
  %0 = affine.min affine_map<()[n] -> (8, n)>()[%a]
  %1 = affine.max affine_map<()[n] -> (0, n)>()[%0]
  return %1 : index
}

func.func @one_result_or_constants(%a: index) -> (index, index) {
  %c = arith.constant 3 : index
  %0 = affine.max affine_map<()[n] -> (n + 2)>()[%a]
  %1 = affine.max affine_map<()[n] -> (n * 2, 5)>()[%c]
  return %0, %1 : index, index
}
