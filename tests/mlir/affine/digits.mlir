// RUN: --canonicalize --mlir-print-local-scope
func.func @constants() -> (index, index) {
  %c = arith.constant -17 : index
  %0:2 = affine.delinearize_index %c into (5) : index, index
  %1 = affine.linearize_index [%0#1, %0#0] by (10) : index
  return %0#0, %1 : index, index
}

func.func @unit_digits(%a: index, %b: index) -> (index, index, index, index) {
  %0:3 = affine.delinearize_index %a into (4, 1, 3) : index, index, index
  %1 = affine.linearize_index disjoint [%a, %b] by (4, 1) : index
  %2 = affine.linearize_index [%a, %b] by (4, 1) : index
  return %0#1, %0#2, %1, %2 : index, index, index, index
}

func.func @common_tail(%a: index, %b: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%a, %a, %b] by (2, 6, 5) : index
  %1:3 = affine.delinearize_index %0 into (3, 4, 5) : index, index, index
  return %1#0, %1#2 : index, index
}

func.func @not_disjoint(%a: index, %b: index) -> (index, index) {
  %0 = affine.linearize_index [%a, %b] by (2, 5) : index
  %1:2 = affine.delinearize_index %0 into (2, 5) : index, index
  return %1#0, %1#1 : index, index
}

func.func @last_digit_split(%a: index, %b: index) -> (index, index) {
  %0 = affine.linearize_index disjoint [%a, %b] by (7, 6) : index
  %1:3 = affine.delinearize_index %0 into (7, 2, 3) : index, index, index
  return %1#0, %1#1 : index, index
}

func.func @run_merged(%a: index, %b: index) -> (index, index) {
  %0:3 = affine.delinearize_index %a into (7, %b, 3) : index, index, index
  %1 = affine.linearize_index [%b, %0#1, %0#2] by (9, %b, 3) : index
  return %0#0, %1 : index, index
}

func.func @leading_zero(%a: index, %b: index) -> index {
  %z = arith.constant 0 : index
  %0 = affine.linearize_index [%z, %a, %b] by (2, 3, 4) : index
  return %0 : index
}
