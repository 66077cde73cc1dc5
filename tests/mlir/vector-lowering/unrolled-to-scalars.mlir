// RUN: --convert-vector-to-scf='full-unroll target-rank=0'

func.func @read(%m: memref<?x?xf32>, %i: index, %j: index, %p: f32) -> vector<2x3xf32> {
  %r = vector.transfer_read %m[%i, %j], %p : memref<?x?xf32>, vector<2x3xf32>
  return %r : vector<2x3xf32>
}

func.func @write(%v: vector<2x3xf32>, %m: memref<?x?xf32>, %i: index, %j: index) {
  vector.transfer_write %v, %m[%i, %j] : vector<2x3xf32>, memref<?x?xf32>
  return
}
