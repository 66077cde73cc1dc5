// RUN: --convert-vector-to-llvm=force-32bit-vector-indices=false

func.func @read(%m: memref<?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%i], %p : memref<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @write(%v: vector<4xf32>, %m: memref<?x?xf32>, %i: index, %j: index, %on: vector<4xi1>) {
  vector.transfer_write %v, %m[%i, %j], %on : vector<4xf32>, memref<?x?xf32>
  return
}

func.func @inside(%m: memref<?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%i], %p {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @repeated(%m: memref<?xf32>, %i: index, %p: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%i], %p {permutation_map = affine_map<(a) -> (0)>, in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

func.func @no_dims(%v: vector<f32>, %m: memref<f32>) {
  vector.transfer_write %v, %m[] : vector<f32>, memref<f32>
  return
}
