// RUN: --convert-vector-to-scf='full-unroll lower-tensors'

func.func @read(%m: memref<?x?xf32>, %i: index, %j: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %m[%i, %j], %p : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}

func.func @write(%v: vector<2x3xf32>, %m: memref<?x?xf32>, %i: index, %j: index) {
  vector.transfer_write %v, %m[%i, %j] : vector<2x3xf32>, memref<?x?xf32>
  return
}

func.func @masked(%m: memref<?x?x?xf32>, %i: index, %j: index, %k: index, %p: f32, %on: vector<2x2x3xi1>) -> vector<2x2x3xf32> {
  %r = vector.transfer_read %m[%i, %j, %k], %p, %on : memref<?x?x?xf32>, vector<2x2x3xf32>
  return %r : vector<2x2x3xf32>
}

func.func @masked_write(%v: vector<2x2x3xf32>, %m: memref<?x?x?xf32>, %i: index, %j: index, %k: index, %on: vector<2x2x3xi1>) {
  vector.transfer_write %v, %m[%i, %j, %k], %on {in_bounds = [true, false, true]} : vector<2x2x3xf32>, memref<?x?x?xf32>
  return
}

func.func @transposed(%m: memref<?x?xf32>, %i: index, %j: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %m[%i, %j], %p {permutation_map = affine_map<(a, b) -> (b, a)>} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}

func.func @transposed_write(%v: vector<2x3xf32>, %m: memref<?x?xf32>, %i: index, %j: index) {
  vector.transfer_write %v, %m[%i, %j] {permutation_map = affine_map<(a, b) -> (b, a)>} : vector<2x3xf32>, memref<?x?xf32>
  return
}

func.func @column(%m: memref<?x?xf32>, %i: index, %j: index, %p: f32, %on: vector<3xi1>) -> vector<3xf32> {
  %r = vector.transfer_read %m[%i, %j], %p, %on {permutation_map = affine_map<(a, b) -> (a)>} : memref<?x?xf32>, vector<3xf32>
  return %r : vector<3xf32>
}

func.func @column_write(%v: vector<3xf32>, %m: memref<?x?xf32>, %i: index, %j: index, %on: vector<3xi1>) {
  vector.transfer_write %v, %m[%i, %j], %on {permutation_map = affine_map<(a, b) -> (a)>} : vector<3xf32>, memref<?x?xf32>
  return
}

func.func @repeated(%m: memref<?x?xf32>, %i: index, %j: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %m[%i, %j], %p {permutation_map = affine_map<(a, b) -> (0, b)>, in_bounds = [true, false]} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}

func.func @repeated_column(%m: memref<?x?xf32>, %i: index, %j: index, %p: f32, %on: vector<2xi1>) -> vector<2x3xf32> {
  %r = vector.transfer_read %m[%i, %j], %p, %on {permutation_map = affine_map<(a, b) -> (a, 0)>, in_bounds = [false, true]} : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}

func.func @skipping(%m: memref<?x?x?xf32>, %i: index, %j: index, %k: index, %p: f32, %on: vector<2x3xi1>) -> vector<2x2x3xf32> {
  %r = vector.transfer_read %m[%i, %j, %k], %p, %on {permutation_map = affine_map<(a, b, c) -> (0, a, c)>, in_bounds = [true, false, false]} : memref<?x?x?xf32>, vector<2x2x3xf32>
  return %r : vector<2x2x3xf32>
}

func.func @strided(%v: vector<3xf32>, %m: memref<?xf32, strided<[2]>>, %i: index) {
  vector.transfer_write %v, %m[%i] : vector<3xf32>, memref<?xf32, strided<[2]>>
  return
}

func.func @tensor(%m: tensor<?x?xf32>, %i: index, %j: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %m[%i, %j], %p : tensor<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}

func.func @tensor_write(%v: vector<2x3xf32>, %m: tensor<?x?xf32>, %i: index, %j: index) -> tensor<?x?xf32> {
  %r = vector.transfer_write %v, %m[%i, %j] : vector<2x3xf32>, tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
