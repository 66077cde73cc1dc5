// RUN: --fold-memref-alias-ops
// DIFFERS: indices-in-mask, vector-through-view

!plane = memref<4x16xf32, strided<[288, 1], offset: 34>>

func.func @through_subview(%m: memref<4x9x32xf32>, %i: index, %pad: f32, %mask: vector<8xi1>) {
  %plane = memref.subview %m[0, 1, 2] [4, 1, 16] [1, 1, 1] : memref<4x9x32xf32> to !plane
  %0 = vector.transfer_read %plane[%i, %i], %pad {in_bounds = [true, true]} : !plane, vector<2x8xf32>
  vector.transfer_write %0, %plane[%i, %i] {in_bounds = [true, true]} : vector<2x8xf32>, !plane
  %1 = vector.load %plane[%i, %i] : !plane, vector<8xf32>
  vector.mask %mask { vector.transfer_write %1, %plane[%i, %i] {in_bounds = [true]} : vector<8xf32>, !plane } : vector<8xi1>
  return
}

func.func @through_reshapes(%m: memref<32xf32>, %n: memref<4x8xf32>, %i: index, %mask: vector<1x4xi1>, %v: vector<1x4xf32>) {
  %rows = memref.expand_shape %m [[0, 1]] output_shape [4, 8] : memref<32xf32> into memref<4x8xf32>
  %flat = memref.collapse_shape %n [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  vector.maskedstore %rows[%i, %i], %mask, %v : memref<4x8xf32>, vector<1x4xi1>, vector<1x4xf32>
  %0 = vector.load %flat[%i] : memref<32xf32>, vector<4xf32>
  vector.store %0, %rows[%i, %i] : memref<4x8xf32>, vector<4xf32>
  return
}

func.func @rows_would_change(%m: memref<4x9x32xf32>, %n: memref<4x32xf32>, %i: index) {
  %plane = memref.subview %m[0, 1, 2] [4, 1, 16] [1, 1, 1] : memref<4x9x32xf32> to !plane
  %cube = memref.expand_shape %n [[0], [1, 2]] output_shape [4, 4, 8] : memref<4x32xf32> into memref<4x4x8xf32>
  %0 = vector.load %plane[%i, %i] : !plane, vector<2x8xf32>
  vector.store %0, %cube[%i, %i, %i] : memref<4x4x8xf32>, vector<2x8xf32>
  return
}

func.func @padding_would_change(%m: memref<32xf32>, %i: index, %pad: f32) {
  %rows = memref.expand_shape %m [[0, 1]] output_shape [4, 8] : memref<32xf32> into memref<4x8xf32>
  %front = memref.subview %m[0] [8] [1] : memref<32xf32> to memref<8xf32, strided<[1]>>
  %0 = vector.transfer_read %rows[%i, %i], %pad : memref<4x8xf32>, vector<4xf32>
  vector.transfer_write %0, %front[%i] : vector<4xf32>, memref<8xf32, strided<[1]>>
  return
}
