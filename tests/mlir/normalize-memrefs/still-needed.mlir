// RUN: --normalize-memrefs --mlir-print-local-scope
// DIFFERS: layout-still-needed
!tiled = memref<12xi8, affine_map<(i) -> (i floordiv 3, i mod 3)>>
func.func @size_is_twelve(%t: !tiled) -> index {
  %c0 = arith.constant 0 : index
  %0 = memref.dim %t, %c0 : !tiled
  return %0 : index
}

func.func @first_element_is_below_zero(%m: memref<4xi8, affine_map<(i) -> (i - 1)>>) -> i8 {
  %0 = affine.load %m[0] : memref<4xi8, affine_map<(i) -> (i - 1)>>
  return %0 : i8
}
