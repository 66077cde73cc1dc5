// RUN: --affine-fold-memref-alias-ops
func.func @views(%m: memref<6x8xf32>, %row: index) {
  %window = memref.subview %m[%row, 2] [1, 3] [1, 2] : memref<6x8xf32> to memref<3xf32, strided<[2], offset: ?>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<6x8xf32> into memref<48xf32>
  %split = memref.expand_shape %m [[0], [1, 2]] output_shape [6, 2, 4] : memref<6x8xf32> into memref<6x2x4xf32>
  affine.for %i = 0 to 2 {
    %x = affine.load %window[%i + 1] : memref<3xf32, strided<[2], offset: ?>>
    affine.store %x, %flat[%i * 9] : memref<48xf32>
    affine.store %x, %split[3, %i, %i] : memref<6x2x4xf32>
  }
  return
}
